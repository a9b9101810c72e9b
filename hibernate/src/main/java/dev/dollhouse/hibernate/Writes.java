package dev.dollhouse.hibernate;

import com.google.common.collect.Sets;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.hibernate.collection.spi.AbstractPersistentCollection;
import org.hibernate.collection.spi.PersistentCollection;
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
import org.hibernate.type.Type;
import org.jspecify.annotations.Nullable;

/**
 * Works out which entities a write changes: the one written, and those whose collections it joins
 * or leaves.
 */
final class Writes
    implements PostInsertEventListener,
        PostUpdateEventListener,
        PostUpsertEventListener,
        PostDeleteEventListener,
        PreCollectionRecreateEventListener,
        PreCollectionUpdateEventListener,
        PreCollectionRemoveEventListener {
  private final AttachedCaches link;
  private final Mapping mapping;

  Writes(AttachedCaches link, Mapping mapping) {
    this.link = link;
    this.mapping = mapping;
  }

  @Override
  public void onPostInsert(PostInsertEvent event) {
    wroteRow(event, event.getPersister(), event.getEntity(), event.getId(), event.getState());
  }

  @Override
  public void onPostUpsert(PostUpsertEvent event) {
    wroteRow(event, event.getPersister(), event.getEntity(), event.getId(), event.getState());
  }

  @Override
  public void onPostDelete(PostDeleteEvent event) {
    EntityPersister persister = event.getPersister();
    Object[] state = event.getDeletedState();
    Object entity = event.getEntity();
    wroteRow(
        event,
        persister,
        entity,
        event.getId(),
        state != null ? state : persister.getValues(entity));
  }

  @Override
  public void onPostUpdate(PostUpdateEvent event) {
    Type[] types = event.getPersister().getPropertyTypes();
    Stream<Object> related = References.changed(types, event.getOldState(), event.getState());
    if (mapping.isHeldOnCondition(event.getEntity())) {
      related = Stream.concat(related, References.changed(types, null, event.getState()));
    }
    wrote(Events.sessionOf(event), event.getEntity(), related);
  }

  private void wroteRow(
      AbstractEvent event, EntityPersister persister, Object entity, Object id, Object[] state) {
    wrote(
        Events.sessionOf(event),
        entity,
        Stream.concat(
            References.inId(persister, entity, id),
            References.changed(persister.getPropertyTypes(), null, state)));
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

  /** An element that joins or leaves a many-to-many changes its own side too. */
  private void changed(AbstractCollectionEvent event, Set<Object> before, Set<Object> after) {
    Object owner = event.getAffectedOwnerOrNull();
    if (owner != null) {
      // For a stateless session of Hibernate 7, the event's own getSession throws.
      wrote(
          event.getCollection() instanceof AbstractPersistentCollection<?> collection
              ? collection.getSession()
              : null,
          owner,
          Sets.symmetricDifference(before, after).stream());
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

  private void wrote(
      @Nullable SharedSessionContractImplementor session, Object entity, Stream<Object> related) {
    List<Object> changed =
        Stream.concat(Stream.of(entity), related.filter(other -> mapping.mayHold(other, entity)))
            .toList();
    link.wrote(
        session,
        batch -> {
          batch.addQueriesOf(entity.getClass());
          for (Object each : changed) {
            if (mapping.hasSteadyTag(each)) {
              batch.add(each);
            } else {
              batch.addAllOf(Mapping.typeOf(each));
            }
          }
        });
  }

  @Override
  public boolean requiresPostCommitHandling(EntityPersister persister) {
    return false;
  }
}
