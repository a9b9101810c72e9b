package dev.dollhouse.internal.block;

import dev.dollhouse.internal.store.Input;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Takes a key apart again, with the names that the author would use. The request state must be
 * muted.
 */
final class Parts {
  private Parts() {}

  static List<Render.Part> of(Block block, Learned learned, RequestState state, Scope scope) {
    List<Render.Part> parts = new ArrayList<>();
    List<? extends @Nullable Object> key = scope.key();
    var keyReads = new RenderRecorder(block.engine, state, scope, Set.of());
    if (!key.isEmpty()) {
      state.watch(keyReads, scope::readKey);
    }
    for (int i = 0; i < key.size(); i++) {
      String name =
          scope.isPage() ? (i == 0 ? "path" : "query") : nameInKey(keyReads, key, i, parts);
      parts.add(new Render.Part(name, null, key.get(i), true));
    }
    for (Input input : learned.inputs) {
      Object value = state.value(block.engine, scope, input);
      if (parts.stream()
          .noneMatch(part -> part.value() == value && part.name().equals(input.label()))) {
        parts.add(
            new Render.Part(
                input.label(),
                input,
                scope.keyable(value),
                keyReads.tracks.find(input) != null || isIn(key, input, value)));
      }
    }
    parts.add(new Render.Part("locale", null, scope.locale(), false));
    return parts;
  }

  /** JSP does not tell which parameters a key reads, so they are known by their value. */
  private static boolean isIn(
      List<? extends @Nullable Object> key, Input input, @Nullable Object value) {
    if (input.kind() != Input.Kind.PARAMETER && input.kind() != Input.Kind.HEADER) {
      return false;
    }
    Object first = value instanceof List<?> all && !all.isEmpty() ? all.get(0) : null;
    return key.stream().anyMatch(part -> Objects.equals(part, first));
  }

  private static String nameInKey(
      RenderRecorder reads,
      List<? extends @Nullable Object> key,
      int index,
      List<Render.Part> earlier) {
    Set<String> names = new TreeSet<>();
    for (Track read = reads.tracks.latest; read != null; read = read.previous) {
      Object value = read.value;
      String label = read.input.label();
      if (value == null) {
        continue;
      }
      if (value == key.get(index)
          && earlier.stream().noneMatch(part -> part.name().equals(label))) {
        return label;
      } else if (read.fromOutside && key.stream().noneMatch(part -> part == value)) {
        names.add(label);
      }
    }
    return (key.size() == 1 ? "key" : "key part " + (index + 1))
        + (names.isEmpty() ? "" : " (" + String.join(", ", names) + ")");
  }
}
