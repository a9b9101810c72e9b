package dev.dollhouse.hibernate;

import com.google.common.collect.MapMaker;
import com.google.common.collect.Sets;
import dev.dollhouse.engine.Engine;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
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
import org.hibernate.event.spi.PreCollectionRecreateEvent;
import org.hibernate.event.spi.PreCollectionRecreateEventListener;
import org.hibernate.event.spi.PreCollectionRemoveEvent;
import org.hibernate.event.spi.PreCollectionRemoveEventListener;
import org.hibernate.event.spi.PreCollectionUpdateEvent;
import org.hibernate.event.spi.PreCollectionUpdateEventListener;
import org.hibernate.persister.entity.EntityPersister;
import org.jspecify.annotations.Nullable;

/**
 * Works out which entities a write changes: the one written, and those whose collections it joins
 * or leaves.
 */
final class Writes
    implements PostInsertEventListener,
        PostUpdateEventListener,
        PostDeleteEventListener,
        PreCollectionRecreateEventListener,
        PreCollectionUpdateEventListener,
        PreCollectionRemoveEventListener {
  private final Link link;
  private final Map<Object, Commit> commits = new MapMaker().weakKeys().makeMap();

  /** Its return type differs between Hibernate 6 and 7. */
  private final Method getSession;

  Writes(Link link) {
    this.link = link;
    try {
      this.getSession = AbstractEvent.class.getMethod("getSession");
    } catch (NoSuchMethodException e) {
      throw new IllegalStateException(
          "dollhouse-hibernate does not know this Hibernate. Use version 6.6 or 7.", e);
    }
  }

  @Override
  public void onPostInsert(PostInsertEvent event) {
    wrote(sessionOf(event), event.getEntity(), streamOf(event.getState()));
  }

  @Override
  public void onPostUpdate(PostUpdateEvent event) {
    Object[] before = event.getOldState();
    Object[] after = event.getState();
    wrote(
        sessionOf(event),
        event.getEntity(),
        before == null || after == null
            ? streamOf(after)
            : IntStream.range(0, after.length)
                .filter(i -> before[i] != after[i])
                .boxed()
                .flatMap(i -> Stream.of(before[i], after[i])));
  }

  @Override
  public void onPostDelete(PostDeleteEvent event) {
    wrote(sessionOf(event), event.getEntity(), streamOf(event.getDeletedState()));
  }

  @Override
  public void onPreRecreateCollection(PreCollectionRecreateEvent event) {
    changed(event, Set.of());
  }

  @Override
  public void onPreUpdateCollection(PreCollectionUpdateEvent event) {
    Set<Object> before = Sets.newIdentityHashSet();
    before.addAll(elementsOf(event.getCollection().getStoredSnapshot()));
    changed(event, before);
  }

  @Override
  public void onPreRemoveCollection(PreCollectionRemoveEvent event) {
    changed(event, Set.of());
  }

  /**
   * What showed an element's side of a many-to-many is tagged with the owners that it had, but not
   * with a new one.
   */
  private void changed(AbstractCollectionEvent event, Set<Object> before) {
    Object owner = event.getAffectedOwnerOrNull();
    PersistentCollection<?> collection = event.getCollection();
    if (owner != null) {
      Collection<?> now =
          collection != null && collection.wasInitialized() ? elementsOf(collection) : List.of();
      wrote(event.getSession(), owner, now.stream().filter(element -> !before.contains(element)));
    }
  }

  private static Collection<?> elementsOf(@Nullable Object collection) {
    return collection instanceof Map<?, ?> map
        ? map.values()
        : collection instanceof Collection<?> items ? items : List.of();
  }

  private static Stream<Object> streamOf(Object @Nullable [] state) {
    return state == null ? Stream.of() : Arrays.stream(state);
  }

  private @Nullable SharedSessionContractImplementor sessionOf(AbstractEvent event) {
    try {
      return (SharedSessionContractImplementor) getSession.invoke(event);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Takes no session for a stateless one of Hibernate 6, whose transaction cannot be seen. */
  private void wrote(
      @Nullable SharedSessionContractImplementor session, Object entity, Stream<?> related) {
    Set<Engine> engines = link.engines();
    if (engines.isEmpty()) {
      return;
    }
    boolean inTransaction = session != null && session.isTransactionInProgress();
    Commit commit = session != null && inTransaction ? commitOf(session) : new Commit();
    List<?> holders =
        related.filter(other -> other != null && link.mapping().mayHold(other, entity)).toList();
    engines.forEach(engine -> commit.add(engine, entity, holders));
    if (!inTransaction) {
      commit.purgeWithSpring();
    }
  }

  private Commit commitOf(SharedSessionContractImplementor session) {
    Commit commit = commits.get(session);
    if (commit == null || commit.hasEnded()) {
      commit = new Commit();
      commits.put(session, commit);
      session
          .getTransactionCoordinator()
          .getLocalSynchronizations()
          .registerSynchronization(commit);
    }
    return commit;
  }

  @Override
  public boolean requiresPostCommitHandling(EntityPersister persister) {
    return false;
  }
}
