package dev.dollhouse.internal.key;

import java.util.function.Consumer;
import org.hibernate.collection.spi.AbstractPersistentCollection;
import org.hibernate.engine.spi.SharedSessionContractImplementor;
import org.hibernate.persister.collection.CollectionPersister;

/**
 * Finds the collections that Hibernate may load along with another, by batch or subselect fetching.
 * Use this class only where Hibernate is present.
 */
public final class BatchLoads {
  private BatchLoads() {}

  /**
   * Calls the action for each unloaded collection that Hibernate may load together with the given
   * one. Does nothing for an entity's proxy.
   */
  public static void forEachSibling(Object value, Consumer<Object> action) {
    if (!(value instanceof AbstractPersistentCollection<?> lazy) || lazy.getRole() == null) {
      return;
    }
    SharedSessionContractImplementor session = lazy.getSession();
    if (session == null || !session.isOpen()) {
      return;
    }
    CollectionPersister role =
        session.getFactory().getMappingMetamodel().getCollectionDescriptor(lazy.getRole());
    if (session.getLoadQueryInfluencers().effectivelyBatchLoadable(role)
        || session.getLoadQueryInfluencers().effectiveSubselectFetchEnabled(role)) {
      session
          .getPersistenceContextInternal()
          .forEachCollectionEntry(
              (other, entry) -> {
                if (!other.wasInitialized() && role.getRole().equals(other.getRole())) {
                  action.accept(other);
                }
              },
              false);
    }
  }
}
