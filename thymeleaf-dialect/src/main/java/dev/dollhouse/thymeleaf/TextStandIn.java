package dev.dollhouse.thymeleaf;

import static java.util.Objects.requireNonNull;

import dev.dollhouse.internal.block.Frameworks;
import dev.dollhouse.internal.block.ReadRecorder;
import dev.dollhouse.internal.read.Result;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.context.MessageSourceResolvable;

/**
 * Stands in for an object of which Thymeleaf takes only the text. The object's {@code toString} is
 * then a read that is made when, and as often as, Thymeleaf asks for it.
 */
class TextStandIn {
  private static final boolean HAS_SPRING =
      Frameworks.has("org.springframework.context.MessageSourceResolvable");

  final ReadRecorder reads;
  final Result result;

  /** Whether the text may decide what the template does next. */
  final boolean steers;

  private TextStandIn(ReadRecorder reads, Result result, boolean steers) {
    this.reads = reads;
    this.result = result;
    this.steers = steers;
  }

  /** Returns what to give Thymeleaf for a value. */
  static @Nullable Object of(ReadRecorder reads, Result result, boolean steers) {
    Object value = result.value();
    if (value instanceof Iterable || value instanceof Object[]) {
      return new OfSequence(reads, result, steers);
    }
    // Thymeleaf needs the real object to compute with a number, or to look up a resolvable message
    // argument.
    if (reads.callsToString(result)
        && !(value instanceof Number || (HAS_SPRING && value instanceof MessageSourceResolvable))) {
      return new TextStandIn(reads, result, steers);
    }
    reads.text(result, steers);
    return value;
  }

  @Override
  public String toString() {
    return String.valueOf(reads.text(result, steers));
  }

  /**
   * Stands in for a list or array. A link's parameter iterates over it, and takes the text of each
   * item.
   */
  private static final class OfSequence extends TextStandIn implements Iterable<@Nullable Object> {
    OfSequence(ReadRecorder reads, Result result, boolean steers) {
      super(reads, result, steers);
    }

    @Override
    public Iterator<@Nullable Object> iterator() {
      Result items = reads.items(result);
      List<@Nullable Object> given = new ArrayList<>();
      for (int i = 0; i < ((List<?>) requireNonNull(items.value())).size(); i++) {
        given.add(of(reads, reads.item(items, i), steers));
      }
      return given.iterator();
    }
  }
}
