package dev.dollhouse.hibernate;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.hibernate.collection.spi.AbstractPersistentCollection;
import org.hibernate.collection.spi.PersistentCollection;
import org.hibernate.engine.spi.SessionFactoryImplementor;
import org.hibernate.engine.spi.SharedSessionContractImplementor;
import org.hibernate.event.spi.AbstractCollectionEvent;
import org.hibernate.event.spi.AbstractEvent;
import org.hibernate.event.spi.PostDeleteEvent;
import org.hibernate.event.spi.PostDeleteEventListener;
import org.hibernate.event.spi.PostInsertEvent;
import org.hibernate.event.spi.PostInsertEventListener;
import org.hibernate.event.spi.PostUpdateEvent;
import org.hibernate.event.spi.PostUpdateEventListener;
import org.hibernate.event.spi.PostUpsertEvent;
import org.hibernate.event.spi.PostUpsertEventListener;
import org.hibernate.event.spi.PreCollectionRecreateEvent;
import org.hibernate.event.spi.PreCollectionRecreateEventListener;
import org.hibernate.event.spi.PreCollectionRemoveEvent;
import org.hibernate.event.spi.PreCollectionRemoveEventListener;
import org.hibernate.event.spi.PreCollectionUpdateEvent;
import org.hibernate.event.spi.PreCollectionUpdateEventListener;
import org.hibernate.persister.entity.EntityPersister;
import org.jspecify.annotations.Nullable;

/**
 * Listens to Hibernate's write events, and purges the entity that was written and the entities
 * whose collections it joins or leaves.
 */
final class EntityWriteListener
    implements PostInsertEventListener,
        PostUpdateEventListener,
        PostUpsertEventListener,
        PostDeleteEventListener,
        PreCollectionRecreateEventListener,
        PreCollectionUpdateEventListener,
        PreCollectionRemoveEventListener {
  private final SessionFactoryImplementor factory;
  private final Mapping mapping;
  private final Transactions transactions;

  EntityWriteListener(SessionFactoryImplementor factory, Transactions transactions) {
    this.factory = factory;
    this.mapping = Mapping.of(factory);
    this.transactions = transactions;
  }

  @Override
  public void onPostInsert(PostInsertEvent event) {
    wrote(
        event,
        RowChange.whole(event.getPersister(), event.getEntity(), event.getId(), event.getState()));
  }

  @Override
  public void onPostUpsert(PostUpsertEvent event) {
    wrote(
        event,
        RowChange.update(
            event.getPersister(), event.getEntity(), event.getId(), null, event.getState(), null));
  }

  @Override
  public void onPostDelete(PostDeleteEvent event) {
    EntityPersister persister = event.getPersister();
    Object[] state = event.getDeletedState();
    Object entity = event.getEntity();
    wrote(
        event,
        RowChange.whole(
            persister, entity, event.getId(), state != null ? state : persister.getValues(entity)));
  }

  @Override
  public void onPostUpdate(PostUpdateEvent event) {
    wrote(
        event,
        RowChange.update(
            event.getPersister(),
            event.getEntity(),
            event.getId(),
            event.getOldState(),
            event.getState(),
            event.getDirtyProperties()));
  }

  private void wrote(AbstractEvent event, RowChange row) {
    Object entity = row.entity();
    wrote(
        Events.sessionOf(event),
        entity,
        batch -> {
          addHolders(row.joinedOrLeft(), entity, batch);
          mapping.holdersOf(entity).forEach(holder -> add(holder, row, batch));
        });
  }

  /**
   * Purges the holders that a change affects other than by changing an association, as an edit of a
   * restricted property does.
   */
  private void add(Holder holder, RowChange row, PurgeBatch batch) {
    Class<?> type = holder.type();
    String property = holder.property();
    boolean edited = row.hasEdited(holder.conditions());
    boolean moved = property != null && row.hasChanged(property);
    if (row.hasUnknownPast() && (property != null || holder.via() == Holder.Via.REFERENCE)) {
      batch.addAllOf(type);
    } else if (edited || moved) {
      switch (holder.via()) {
        case REFERENCE ->
            row.references()
                .filter(other -> Mapping.mayBe(other, type))
                .forEach(other -> add(other, batch));
        case ID -> row.valuesOf(requireNonNull(property)).forEach(key -> batch.addByKey(type, key));
        case NOTHING -> batch.addAllOf(type);
      }
    }
  }

  @Override
  public void onPreRecreateCollection(PreCollectionRecreateEvent event) {
    changed(event, Set.of(), elementsOf(event.getCollection()));
  }

  @Override
  public void onPreUpdateCollection(PreCollectionUpdateEvent event) {
    changed(event, snapshotOf(event.getCollection()), elementsOf(event.getCollection()));
  }

  @Override
  public void onPreRemoveCollection(PreCollectionRemoveEvent event) {
    changed(event, snapshotOf(event.getCollection()), Set.of());
  }

  /**
   * Purges a collection's owner. An element that joins or leaves a many-to-many is purged too,
   * since its own side changes.
   */
  private void changed(AbstractCollectionEvent event, Set<Object> before, Set<Object> after) {
    Object owner = event.getAffectedOwnerOrNull();
    if (owner != null) {
      // For a stateless session of Hibernate 7, the event's own getSession throws.
      wrote(
          event.getCollection() instanceof AbstractPersistentCollection<?> collection
              ? collection.getSession()
              : null,
          owner,
          batch -> addHolders(Sets.symmetricDifference(before, after).stream(), owner, batch));
    }
  }

  private static Set<Object> snapshotOf(@Nullable PersistentCollection<?> collection) {
    return elementsOf(collection == null ? null : collection.getStoredSnapshot());
  }

  private static Set<Object> elementsOf(@Nullable Object collection) {
    Set<Object> elements = Sets.newIdentityHashSet();
    if (!(collection instanceof PersistentCollection<?> lazy) || lazy.wasInitialized()) {
      elements.addAll(
          collection instanceof Map<?, ?> map
              ? map.values()
              : collection instanceof Collection<?> items ? items : List.of());
    }
    elements.remove(null);
    return elements;
  }

  /**
   * Adds a write's purges to its transaction.
   *
   * @param session null for a stateless session, which not every event names
   */
  private void wrote(
      @Nullable SharedSessionContractImplementor session,
      Object entity,
      Consumer<PurgeBatch> holders) {
    // An entity that is only a map, as those of Envers are, has no tag.
    if (!(entity instanceof Map)) {
      transactions.wrote(
          session != null ? session : OwnWrites.lastSession(),
          batch -> {
            batch.addWriteTo(entity.getClass());
            add(entity, batch);
            holders.accept(batch);
          });
    }
  }

  private void addHolders(Stream<Object> related, Object held, PurgeBatch batch) {
    related.filter(other -> mapping.mayHold(other, held)).forEach(other -> add(other, batch));
  }

  private void add(Object entity, PurgeBatch batch) {
    batch.addEntity(entity);
    if (factory.getCache() instanceof CheckedCaching) {
      Object id = factory.getPersistenceUnitUtil().getIdentifier(entity);
      if (id != null) {
        batch.addCopy(Mapping.typeOf(entity), id);
      }
    }
  }

  @Override
  public boolean requiresPostCommitHandling(EntityPersister persister) {
    return false;
  }
}
