package dev.dollhouse.internal.block;

import com.google.common.collect.Sets;
import dev.dollhouse.internal.block.LoaderKey.Obstacle;
import dev.dollhouse.internal.key.KeyBuilder;
import dev.dollhouse.internal.key.ModelTags;
import dev.dollhouse.internal.key.Shapes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * How things stood when a lazy value began to load, to tell afterwards whether a hit can do without
 * that load. The request state must be muted for both.
 */
final class LazyLoadCheck {
  private final RequestState state;
  private final Shapes shapes;
  private final List<Object> captured;
  private final LoaderPlaces.Place place;
  private final List<@Nullable Object> keys = new ArrayList<>();
  private final Set<String> threadLocals;
  private final List<Object> changedEntities;

  /** Takes a call that has a key. */
  LazyLoadCheck(RequestState state, LoaderKey call) {
    this.state = state;
    this.shapes = state.engine().shapes;
    this.captured = call.values();
    this.place = call.code().get(0);
    this.threadLocals = threadLocalsThatAreSet();
    this.changedEntities = state.loads().changedEntities();
    captured.forEach(value -> keys.add(keyOf(value)));
  }

  /** Returns why the load that gave a value must not be skipped, or null if it may be. */
  @Nullable Obstacle obstacleAfter(
      @Nullable Object value, Supplier<Collection<String>> tagsOfLoad) {
    // A hit would not fill in the total of a captured pager.
    for (int i = 0; i < captured.size(); i++) {
      if (!Objects.equals(keys.get(i), keyOf(captured.get(i)))) {
        return new Obstacle(
            place,
            "changes the " + captured.get(i).getClass().getName() + " that it captured",
            "Make that object inside the lambda, and return it if the view needs it.");
      }
    }
    // A hit would leave a page number on the thread, for some other query to take.
    Set<String> cleared =
        threadLocals.isEmpty() ? Set.of() : Sets.difference(threadLocals, threadLocalsThatAreSet());
    if (!cleared.isEmpty()) {
      return new Obstacle(
          place,
          "clears the thread-local `" + cleared.iterator().next() + '`',
          "Set it inside the lambda.");
    }
    Object changed = changedEntityIn(value, tagsOfLoad);
    return changed == null
        ? null
        : new Obstacle(
            place,
            "uses a "
                + changed.getClass().getName()
                + " whose fields were set before it ran, and not saved",
            "Give the view those values as attributes of their own.");
  }

  /**
   * With open-in-view, a query returns the very object that the controller has had, with whatever
   * that set on it for this visitor. One that the lambda captured is in the key.
   */
  private @Nullable Object changedEntityIn(
      @Nullable Object value, Supplier<Collection<String>> tagsOfLoad) {
    if (changedEntities.isEmpty()) {
      return null;
    }
    Set<String> keyed = tagsIn(captured);
    Set<String> returned = tagsIn(value);
    Set<String> read = new HashSet<>(tagsOfLoad.get());
    for (Object entity : changedEntities) {
      String tag = ModelTags.tagOf(shapes, entity);
      String query = ModelTags.typeTagOf(shapes, entity.getClass()) + ',';
      // A load that queries its type and returns none may have copied it into another object.
      boolean mayBeCopied =
          read.stream().anyMatch(each -> each.startsWith(query))
              && returned.stream()
                  .noneMatch(
                      each -> each.startsWith(ModelTags.prefixOf(shapes, entity.getClass())));
      if (!keyed.contains(tag) && (returned.contains(tag) || read.contains(tag) || mayBeCopied)) {
        return entity;
      }
    }
    return null;
  }

  private Set<String> tagsIn(@Nullable Object value) {
    Set<String> tags = new HashSet<>();
    new ModelTags(shapes, tags).collect(value);
    return tags;
  }

  /** Loading one of an entity's associations does not change this key. */
  private @Nullable Object keyOf(Object value) {
    return new KeyBuilder(shapes, unused -> true).snapshot(value);
  }

  private Set<String> threadLocalsThatAreSet() {
    return state.engine().environment().threadLocals(state, false).keySet();
  }
}
