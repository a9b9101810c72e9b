package dev.dollhouse.internal.dev;

import com.google.common.base.Ascii;
import com.google.common.base.Joiner;
import com.google.common.collect.Iterables;
import com.google.common.primitives.Longs;
import dev.dollhouse.internal.block.Render;
import dev.dollhouse.internal.block.RequestState;
import dev.dollhouse.internal.key.Key;
import dev.dollhouse.internal.key.KeyWriter;
import dev.dollhouse.internal.key.ModelTags;
import dev.dollhouse.internal.key.Shapes;
import dev.dollhouse.internal.store.Input;
import dev.dollhouse.internal.store.PlainValues;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What is kept of one value in a key, which is never the value itself.
 *
 * @param input null for a part of the block's {@code key}
 * @param versions the version of each model that it is or lists, by tag
 * @param example the value as text, or empty if it may say who a visitor is
 */
record Sample(
    String name,
    @Nullable Input input,
    boolean inKey,
    boolean present,
    Cardinality cardinality,
    long hash,
    Map<String, Long> versions,
    String example) {
  private static final int MAX_MODELS = 200;

  static Sample of(Render.Part part, RequestState state, RequestTrace trace, boolean ofPage) {
    Shapes shapes = state.engine().shapes();
    Object value = part.value();
    var writer = new KeyWriter(shapes);
    if (!write(writer, part, value)) {
      return new Sample(
          part.name(), part.input(), part.inKey(), true, Cardinality.FEW, 0, Map.of(), "");
    }
    long hash = hashOf(writer.identity());
    Map<String, Long> versions = new LinkedHashMap<>();
    Iterable<?> items =
        value instanceof Iterable<?> all && !(value instanceof Path)
            ? Iterables.limit(all, MAX_MODELS)
            : Collections.singleton(value);
    for (Object item : items) {
      String tag = item == null ? null : ModelTags.tagOf(shapes, item);
      writer.clear();
      if (tag != null && write(writer, part, item)) {
        versions.put(tag, 31 * hashOf(writer.identity()) + hashOf(writer.version()));
      }
    }
    Cardinality cardinality =
        versions.isEmpty()
            ? Cardinality.of(part, state, trace.url, ofPage)
            : Cardinality.POPULATION;
    boolean present = value != null && !List.of().equals(value);
    return new Sample(
        part.name(),
        part.input(),
        part.inKey(),
        present,
        cardinality,
        hash,
        versions,
        isPrivate(part.input(), cardinality)
            ? ""
            : Ascii.truncate(trace.secrets.mask(exampleOf(value, versions)), 60, "…"));
  }

  private static boolean write(KeyWriter writer, Render.Part part, @Nullable Object value) {
    return part.input() == null ? writer.namedValue(value) : writer.value(value);
  }

  static long hashOf(Key key) {
    return Longs.fromByteArray(key.strongHash());
  }

  private static boolean isPrivate(@Nullable Input input, Cardinality cardinality) {
    return cardinality == Cardinality.SESSION
        || cardinality == Cardinality.CLIENT
        || (input != null
            && switch (input.kind()) {
              case USER, PRINCIPAL, COOKIE, HEADER, SESSION_ATTRIBUTE, VIEW, TOKEN -> true;
              case REQUEST -> cardinality != Cardinality.URL;
              default -> false;
            });
  }

  private static String exampleOf(@Nullable Object value, Map<String, Long> versions) {
    String text;
    if (!versions.isEmpty()) {
      text = String.join(", ", Iterables.limit(versions.keySet(), 5));
    } else if (value instanceof Collection<?> items) {
      text =
          Joiner.on(", ")
              .join(
                  items.stream()
                      .filter(item -> item != null && PlainValues.isPlain(item))
                      .limit(20)
                      .iterator());
    } else {
      // Another object's toString may load data, or print a secret.
      text = PlainValues.isPlain(value) || value instanceof Enum ? String.valueOf(value) : "";
    }
    return text;
  }

  boolean isUser() {
    return Input.USER.equals(input) || Input.PRINCIPAL.equals(input);
  }
}
