package dev.dollhouse.internal.dev;

import com.google.common.base.Ascii;
import com.google.common.primitives.Longs;
import dev.dollhouse.internal.block.Render;
import dev.dollhouse.internal.block.Render.Role;
import dev.dollhouse.internal.block.RequestState;
import dev.dollhouse.internal.key.Key;
import dev.dollhouse.internal.key.Shapes;
import dev.dollhouse.internal.store.Input;
import dev.dollhouse.internal.store.PlainValues;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What dev mode keeps of one {@link Render.Part}: hashes and masked texts, and never the
 * application's objects.
 *
 * @param hash a hash of its values, without the versions of models
 * @param items each value under its owner's tag or its number, or under an empty text if the part
 *     has only one
 * @param example the value as text, or empty if it may say who a visitor is
 */
record PartSample(
    String name,
    Role role,
    String source,
    @Nullable Input input,
    String model,
    boolean inKey,
    boolean isPrivate,
    boolean present,
    Cardinality cardinality,
    long hash,
    Map<String, Item> items,
    String example) {
  private static final int MAX_ITEMS = 200;
  private static final int MAX_TEXT = 60;

  /**
   * One value. Its texts are ready for a sentence, or empty if they cannot be shown.
   *
   * @param owner the tag of the model that it is or is read from, or empty
   */
  record Item(String owner, long hash, String text, long versionHash, String versionText) {}

  static PartSample of(Render.Part part, RequestState state, RequestTrace trace, boolean ofPage) {
    Render.Value first = part.values().get(0);
    // A call that gives the user's name makes an entry for each user, as reading the user does.
    boolean givesUser =
        part.input() == null
            && part.role() != Role.DECLARED
            && !part.isFolded()
            && trace.secrets.isUser(first.value());
    Cardinality cardinality =
        givesUser ? Cardinality.POPULATION : Cardinality.of(part, state, trace.path, ofPage);
    boolean isPrivate =
        part.isPrivate() || cardinality == Cardinality.SESSION || cardinality == Cardinality.CLIENT;
    UnaryOperator<String> shown =
        text ->
            isPrivate || part.role() == Role.TEST
                ? ""
                : Ascii.truncate(trace.secrets.mask(text), MAX_TEXT, "…");
    Map<String, Item> items = new LinkedHashMap<>();
    long hash = 0;
    for (Render.Value value : part.values()) {
      Item item = itemOf(value, part.role(), state.engine().shapes(), shown);
      hash = 31 * hash + item.hash;
      if (items.size() < MAX_ITEMS) {
        items.putIfAbsent(
            !part.isFolded()
                ? ""
                : value.owner().isEmpty() ? "item " + (items.size() + 1) : value.owner(),
            item);
      }
    }
    return new PartSample(
        part.name(),
        part.role(),
        part.source(),
        givesUser ? Input.USER : part.input(),
        part.model(),
        part.inKey(),
        isPrivate,
        !first.tag().isEmpty() || (first.value() != null && !List.of().equals(first.value())),
        cardinality,
        hash,
        items,
        shown.apply(join(part.values().stream().map(PartSample::textOf))));
  }

  private static Item itemOf(
      Render.Value value, Role role, Shapes shapes, UnaryOperator<String> shown) {
    Object object = value.value();
    String plain = shown.apply(textOf(value));
    String text = object instanceof String && !plain.isEmpty() ? '“' + plain + '”' : plain;
    return role == Role.COLUMN
        ? new Item(value.owner(), hashOf(value.version()), text, 0, "")
        : new Item(
            value.tag().isEmpty() ? value.owner() : value.tag(),
            hashOf(value.identity()),
            text,
            hashOf(value.version()),
            object == null || value.tag().isEmpty()
                ? ""
                : shown.apply(plainText(shapes.versionOf(object))));
  }

  static long hashOf(Key key) {
    return key.equals(Key.EMPTY) ? 0 : Longs.fromByteArray(key.strongHash());
  }

  private static String textOf(Render.Value value) {
    if (!value.tag().isEmpty()) {
      return value.tag();
    } else if (value.value() instanceof Collection<?> items) {
      return join(items.stream().map(PartSample::plainText));
    }
    return value.value() == null ? "null" : plainText(value.value());
  }

  /**
   * Returns an empty text for any but a plain value, since another object's {@code toString} may
   * load data or print a secret.
   */
  private static String plainText(@Nullable Object value) {
    return value instanceof Enum<?> constant
        ? constant.name()
        : value != null && PlainValues.isPlain(value) ? value.toString() : "";
  }

  private static String join(Stream<String> texts) {
    return texts.limit(20).filter(text -> !text.isEmpty()).collect(Collectors.joining(", "));
  }

  boolean isUser() {
    return Input.USER.equals(input) || Input.PRINCIPAL.equals(input);
  }

  boolean isThreadLocal() {
    return Input.THREAD_LOCALS.equals(input);
  }

  /** Returns a hash of the models that this part is or is read from, or zero if there are none. */
  long models() {
    long models = model.hashCode();
    for (Item item : items.values()) {
      models =
          item.owner.isEmpty() || item.owner.equals(model)
              ? models
              : 31 * models + item.owner.hashCode();
    }
    return cardinality == Cardinality.POPULATION && models == 0 ? hash : models;
  }
}
