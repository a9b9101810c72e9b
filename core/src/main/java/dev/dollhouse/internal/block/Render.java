package dev.dollhouse.internal.block;

import dev.dollhouse.internal.store.Entry;
import dev.dollhouse.internal.store.Input;
import dev.dollhouse.internal.store.Segment;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One render that ran to its end, for an {@link Observer}. Valid only during that call.
 *
 * @param depth one for a block or page that no other is around
 * @param entry null if it is not stored
 * @param before what its slot held in this process, even if that was of no use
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
    Supplier<List<Part>> parts) {
  /**
   * One part of a key.
   *
   * @param input null for a part of the block's {@code key}
   * @param inKey whether the block's {@code key} is or reads it
   */
  public record Part(String name, @Nullable Input input, @Nullable Object value, boolean inKey) {}
}
