package dev.dollhouse.store;

import com.google.common.collect.Sets;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A piece of an entry's output. */
public sealed interface Segment {
  /** Returns roughly how many bytes of memory it takes. */
  int weight();

  /** Output that is the same on every hit. */
  record Text(String text) implements Segment {
    @Override
    public int weight() {
      // Whether the JVM keeps one byte a char or two cannot be asked, so assume the worse.
      return 56 + 2 * text.length();
    }
  }

  /**
   * Markup that is rendered on every request.
   *
   * @param reference tells the adapter where to find it; never its source
   * @param arguments {@linkplain PlainValues plain values} by name
   * @param hidden the variables that the blocks around it defined, which are gone when it renders
   */
  record Hole(String reference, Map<String, @Nullable Object> arguments, Set<String> hidden)
      implements Segment {
    public Hole hiding(Set<String> more) {
      return hidden.containsAll(more)
          ? this
          : new Hole(reference, arguments, Set.copyOf(Sets.union(hidden, more)));
    }

    @Override
    public int weight() {
      return 200
          + 2 * reference.length()
          + 32 * hidden.size()
          + arguments.values().stream().mapToInt(PlainValues::weight).sum();
    }
  }

  /**
   * A value slot: the place of a CSRF token or nonce, filled from a request attribute.
   *
   * @param getter the method that gives the text, or empty if the attribute is text itself
   * @param escapes how the template writes each of {@link #SYMBOLS} at this place
   */
  record Slot(String attribute, String getter, List<String> escapes) implements Segment {
    /** What a value may hold besides ASCII letters and digits, which no escaping changes. */
    public static final String SYMBOLS = "+/=-_.";

    @Override
    public int weight() {
      return 400;
    }
  }

  /** A change that the body left behind, such as a page variable, which a hit makes again. */
  record Effect(Input target, @Nullable Object value) implements Segment {
    @Override
    public int weight() {
      return 64 + PlainValues.weight(value);
    }
  }
}
