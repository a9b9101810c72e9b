package dev.dollhouse.hibernate;

import dev.dollhouse.internal.block.RequestLoads;
import java.util.List;
import java.util.Map;
import org.hibernate.engine.spi.EntityEntry;
import org.hibernate.engine.spi.SharedSessionContractImplementor;
import org.hibernate.persister.entity.EntityPersister;

/** A session that a request has opened. A lazy value's query may be given the entities in it. */
record RequestSession(SharedSessionContractImplementor session) implements RequestLoads.Session {

  @Override
  public boolean isOpen() {
    return session.isOpenOrWaitingForAutoClose();
  }

  @Override
  public void addChangedEntitiesTo(List<Object> entities) {
    // A tenant resolver may load a value while its session is being constructed.
    if (!isOpen() || session.getPersistenceContextInternal() == null) {
      return;
    }
    for (Map.Entry<Object, EntityEntry> held :
        session.getPersistenceContextInternal().reentrantSafeEntityEntries()) {
      EntityPersister persister = held.getValue().getPersister();
      Object entity = held.getKey();
      Object[] loaded = held.getValue().getLoadedState();
      if (loaded != null
          && persister.findDirty(persister.getValues(entity), loaded, entity, session) != null) {
        entities.add(entity);
      }
    }
  }
}
