package dev.dollhouse.internal.block;

import dev.dollhouse.internal.key.Key;
import dev.dollhouse.internal.store.Entry;
import dev.dollhouse.internal.store.Input;
import dev.dollhouse.internal.store.Segment;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One render that ran to its end, for an {@link Observer}. Valid only during that call.
 *
 * @param depth 1 for the outermost block or page
 * @param entry null if the render may not be stored
 * @param before the entry that this process held under the same key, even if it was purged or
 *     expired
 * @param hit the entry that would have been served, if this render only checks it
 * @param parts works out what the key is made of
 */
public record Render(
    Block block,
    RequestState state,
    int depth,
    long nanos,
    List<Segment> segments,
    @Nullable Entry entry,
    @Nullable Entry before,
    @Nullable Entry hit,
    boolean narrowed,
    Supplier<List<Part>> parts,
    Supplier<ReadNames> readNames) {
  /**
   * One thing that a key is made of: what the block declares, or one of its reads.
   *
   * @param name as the author wrote it, such as {@code p.price}
   * @param source the variable that it is read from, such as {@code p}, or else its own name
   * @param input the input behind that source, or null for a part of {@code key}, a bean or a
   *     message
   * @param model the tag of the source's value, or empty if that has no id
   * @param inKey whether the block's {@code key} is or holds it
   * @param isPrivate whether its values may say who a visitor is
   * @param isFolded whether it stands for the items of a list or of an inner loop
   */
  public record Part(
      String name,
      Role role,
      String source,
      @Nullable Input input,
      String model,
      boolean inKey,
      boolean isPrivate,
      boolean isFolded,
      List<Value> values) {
    /** Starts the name of each of the application's thread-locals. */
    public static final String THREAD_LOCAL = "thread-local ";
  }

  /** What kind of thing a part is. */
  public enum Role {
    /** It is named in {@code key} or {@code vary}, or is in every key. */
    DECLARED,
    /** A variable, an input or a loop's item as a whole, or what a bean gives. */
    VALUE,
    /** Something read from an object. */
    PROPERTY,
    /** An entity's column. A new value overwrites the entry, and makes no new key. */
    COLUMN,
    /** A message or a size, which has few values. */
    CHOICE,
    /** How a test or comparison came out. Its values mean nothing to the author. */
    TEST
  }

  /**
   * One value of a part.
   *
   * @param value null for an association that is not loaded
   * @param tag its own tag, or empty if it has no id
   * @param owner the tag of the variable or loop item that it is read from, or empty
   * @param identity what it adds to the key, as does the version
   */
  public record Value(
      @Nullable Object value, String tag, String owner, Key identity, Key version) {}
}
