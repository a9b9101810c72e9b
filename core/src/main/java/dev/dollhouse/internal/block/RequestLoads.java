package dev.dollhouse.internal.block;

import com.google.common.collect.Sets;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.dollhouse.internal.key.BatchLoads;
import dev.dollhouse.internal.key.ModelTags;
import dev.dollhouse.internal.key.Shapes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The entities and queries that one request has loaded, in or outside blocks. Few requests are
 * asked for their tags, so it keeps them as they are, and works the tags out only then.
 */
public final class RequestLoads implements DataReads {
  private static final int MAX_ENTITIES = 500;
  private static final int MAX_QUERIES = 100;

  private final RequestState state;
  private final Shapes shapes;
  private final List<Object> entities = new ArrayList<>();
  private final Set<Query> queries = new HashSet<>();

  /** The types of which any write may change what was loaded. */
  private final Set<Class<?>> types = new HashSet<>();

  private @Nullable Set<Object> unloaded;

  /**
   * For each lazy value that has loaded, the queries that have run since, except those of other
   * lazy values' loads.
   */
  private final List<Set<Query>> afterLazyLoads = new ArrayList<>(0);

  private final List<Session> sessions = new ArrayList<>(0);

  /** The tags of the blocks and values that were used outside any web request. */
  private final List<Query> entries = new ArrayList<>(0);

  private int lazyLoads;
  private int statements;
  private long nanos;

  RequestLoads(RequestState state, Shapes shapes) {
    this.state = state;
    this.shapes = shapes;
  }

  /** Returns how many SQL statements have run so far. */
  public int statements() {
    return statements;
  }

  /** Returns how long they took together. */
  public long nanos() {
    return nanos;
  }

  @Override
  public void countStatement(long took) {
    statements++;
    nanos += took;
    tellDevMode(false);
  }

  @Override
  public void noteWrite() {
    tellDevMode(true);
  }

  private void tellDevMode(boolean writes) {
    Observer.Inspector inspector = state.engine().inspector;
    if (inspector != null && state.web() != null) {
      inspector.ranSql(state, writes);
    }
  }

  @Override
  public boolean isRecording() {
    Captures captures = state.captures;
    return state.recording() != null || (captures != null && captures.wantsExactTags());
  }

  @Override
  public void refuse(NotCached why) {
    RenderRecorder render = state.recording();
    if (render != null) {
      render.refuse(why);
    }
    if (state.captures != null) {
      state.captures.add(KnownTags.UNSTORABLE);
    }
  }

  /** Notes a loaded entity, which past the bound counts as its whole type. */
  @Override
  public void addEntity(Object entity) {
    if (state.captures != null) {
      state.captures.addEntity(entity);
    }
    if (entities.size() >= MAX_ENTITIES) {
      types.add(entity.getClass());
    } else if (entities.isEmpty() || entities.get(entities.size() - 1) != entity) {
      entities.add(entity);
    }
  }

  @Override
  public void add(Query query) {
    if (state.captures != null) {
      state.captures.add(query);
    }
    addTo(queries, query);
    if (lazyLoads == 0) {
      for (Set<Query> later : afterLazyLoads) {
        addTo(later, query);
      }
    }
    RenderRecorder render = state.recording();
    if (render != null) {
      render.ran(query);
    }
  }

  private static void addTo(Set<Query> queries, Query query) {
    queries.add(queries.size() < MAX_QUERIES ? query : query.widened());
  }

  /** Notes a block or value, for {@link #reportTo} alone. */
  void addEntry(Query entry) {
    entries.add(entry);
  }

  /**
   * Passes all that was loaded or used to {@link OtherThreads}, since this thread may be working
   * for a request on another.
   */
  void reportTo(@Nullable WorkerReads worker) {
    if (worker != null) {
      queries.forEach(worker::add);
      entities.forEach(worker::addEntity);
      types.forEach(type -> worker.add(KnownTags.ofType(shapes, type)));
      entries.forEach(worker::add);
    }
  }

  /** A session that keeps the entities which it has loaded, and hands them out again. */
  public interface Session {
    boolean isOpen();

    /** Adds those whose columns have been changed and not saved. */
    void addChangedEntitiesTo(List<Object> entities);
  }

  public void addSession(Session session) {
    sessions.removeIf(each -> !each.isOpen());
    sessions.add(session);
  }

  /**
   * Returns the loaded entities that hold something which is not from the database: an unsaved
   * change or a transient value.
   */
  List<Object> changedEntities() {
    List<Object> found = new ArrayList<>(0);
    sessions.forEach(session -> session.addChangedEntitiesTo(found));
    for (Object loaded : entities) {
      Object entity = shapes.entityOf(loaded);
      if (entity != null && shapes.of(entity.getClass()).hasTransientValues(entity)) {
        found.add(entity);
      }
    }
    return found;
  }

  void beginLazyLoad() {
    lazyLoads++;
  }

  /**
   * Ends a lazy value's load. Returns a set to which each later query is added, except those that
   * load other lazy values.
   */
  Set<Query> endLazyLoad() {
    lazyLoads--;
    Set<Query> later = new HashSet<>();
    afterLazyLoads.add(later);
    return later;
  }

  /**
   * Adds the tags of all the entities and queries so far. The request state must be muted.
   *
   * @return how long they may be shown, in milliseconds since the epoch
   */
  @CanIgnoreReturnValue
  public long addTagsTo(Collection<String> tags) {
    // A model's id is the application's code, which may load more.
    for (Object entity : List.copyOf(entities)) {
      String tag = ModelTags.tagAsLoaded(shapes, entity);
      if (tag != null) {
        tags.add(tag);
      } else {
        types.add(entity.getClass());
      }
    }
    KnownTags ofQueries = KnownTags.of(queries);
    ofQueries.addTagsTo(tags);
    types.forEach(type -> tags.add(ModelTags.typeTagOf(shapes, type)));
    return ofQueries.freshUntil();
  }

  /**
   * Tells whether a proxy or collection was not loaded when a render first met it. It then counts
   * as not loaded for the whole request, so that keys do not depend on which earlier blocks were
   * hits.
   */
  public boolean wasUnloaded(Object lazy) {
    return unloaded != null && unloaded.contains(lazy);
  }

  public void markUnloaded(Object lazy) {
    if (unloaded == null) {
      unloaded = Sets.newIdentityHashSet();
    }
    // The first of a batch marks all the others, which keeps this linear.
    if (unloaded.add(lazy)) {
      BatchLoads.forEachSibling(lazy, unloaded::add);
    }
  }
}
