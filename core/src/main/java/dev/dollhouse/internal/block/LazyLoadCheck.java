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
 * Checks whether a hit may skip the load of a lazy value. It notes the state before the load, and
 * afterwards looks for side effects that a hit would leave undone. The request state must be muted
 * for both.
 */
final class LazyLoadCheck {
  private final RequestState state;
  private final Shapes shapes;
  private final List<Object> captured;
  private final LoaderPlaces.Place place;
  private final List<@Nullable Object> keys = new ArrayList<>();
  private final Set<String> threadLocals;
  private final List<Object> changedEntities;

  /** Notes the state before a load. The call must have a key. */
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
    // The loader may fill in a captured object, such as a pager's total. A hit would not.
    for (int i = 0; i < captured.size(); i++) {
      if (!Objects.equals(keys.get(i), keyOf(captured.get(i)))) {
        return new Obstacle(
            place,
            "changes the " + captured.get(i).getClass().getName() + " that it captured",
            "Make that object inside the lambda, and return it if the view needs it.");
      }
    }
    // The loader may consume a thread-local, such as PageHelper's page number. A hit would leave it
    // set, for some other query to take.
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
   * Returns an entity that the load used although it had unsaved changes, or null if there is none.
   * With open-in-view, a query returns the same object that the controller loaded, with whatever
   * the controller set on it for this visitor. An entity that the lambda captured is safe, since
   * its content is in the key.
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
      // A load that queries the entity's type, but returns no such entity, may have copied it into
      // a DTO.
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
