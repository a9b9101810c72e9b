package dev.dollhouse.internal.store;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.collect.Sets;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A piece of an entry's output. */
public sealed interface Segment
    permits Segment.Text,
        Segment.Hole,
        Segment.Slot,
        Segment.Effect,
        Segment.Head,
        Segment.Delivery,
        Segment.Bytes,
        SlotPlaces,
        Payload {
  /** Returns roughly how many bytes of memory it takes. */
  int weight();

  /** Tells whether this segment's output contains a text, such as a session id. */
  default boolean contains(String secret) {
    return false;
  }

  /** Output that is the same on every hit. */
  record Text(String text) implements Segment {
    @Override
    public boolean contains(String secret) {
      return text.contains(secret);
    }

    @Override
    public int weight() {
      // The JVM keeps one or two bytes for each char, and does not say which. Assume two.
      return 56 + 2 * text.length();
    }
  }

  /**
   * Markup that is rendered on every request.
   *
   * @param reference tells the adapter where in the template the markup is. The markup itself is
   *     never stored.
   * @param arguments {@linkplain PlainValues plain values} by name
   * @param hidden the variables that the enclosing blocks defined, which do not exist on a hit
   */
  record Hole(String reference, Map<String, @Nullable Object> arguments, Set<String> hidden)
      implements Segment {
    public Hole hiding(Set<String> more) {
      return hidden.containsAll(more)
          ? this
          : new Hole(
              reference, arguments, Set.copyOf(hidden.isEmpty() ? more : Sets.union(hidden, more)));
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
    /**
     * The symbols that a token may contain besides ASCII letters and digits. Escaping can change
     * only these.
     */
    public static final String SYMBOLS = "+/=-_.";

    @Override
    public int weight() {
      return 400;
    }
  }

  /** A side effect of the body, such as setting a page variable, which a hit repeats. */
  record Effect(Input target, @Nullable Object value) implements Segment {
    @Override
    public int weight() {
      return 64 + PlainValues.weight(value);
    }
  }

  /**
   * A guest page's status and headers, and its first segment. A {@link Delivery} follows, and then
   * the body as {@link Bytes}. If the page has tokens, their {@link SlotPlaces} and slots come
   * after that.
   *
   * @param madeAt the time from which its {@code Age} is counted, in milliseconds since the epoch
   */
  record Head(
      int status,
      @Nullable String contentType,
      @Nullable Locale locale,
      List<Header> headers,
      long madeAt)
      implements Segment {
    /** Returns the segments of all header values. */
    public Stream<Segment> parts() {
      return headers.stream().flatMap(header -> header.value().stream());
    }

    @Override
    public boolean contains(String secret) {
      return parts().anyMatch(part -> part.contains(secret));
    }

    @Override
    public int weight() {
      return 200 + 100 * headers.size() + parts().mapToInt(Segment::weight).sum();
    }
  }

  /**
   * How the application sent a guest page, so that a hit can behave in the same way toward the
   * filters.
   *
   * @param vary the request headers that the page's key depends on, as a value for {@code Vary}
   * @param asText whether the application used the writer rather than the stream
   * @param commits whether it flushed the response or filled its buffer
   * @param checksConditions whether it looked for {@code If-None-Match} or {@code
   *     If-Modified-Since}
   * @param hasVisitorsLocale whether the response's locale is the visitor's, and so differs between
   *     hits
   */
  record Delivery(
      String vary,
      boolean asText,
      boolean commits,
      Ending ending,
      boolean checksConditions,
      boolean hasVisitorsLocale)
      implements Segment {
    @Override
    public int weight() {
      return 64 + vary.length();
    }
  }

  /** Whether a filter can add to a page's body. */
  enum Ending {
    /** No filter can, since the application has ended the reply. */
    CLOSED,
    /**
     * Only a filter that runs after {@code StartFilter} can, and Dollhouse sees it ask for the
     * writer or the stream.
     */
    WATCHED,
    /** A filter that runs before {@code StartFilter} may add to it unseen. */
    OPEN
  }

  /** One call that set a header, or added a line to it. */
  record Header(String name, boolean replaces, List<Segment> value) {}

  /** A page's whole body, without any tokens. The arrays must not be changed. */
  @SuppressWarnings("ArrayRecordComponent")
  record Bytes(byte[] plain, byte @Nullable [] gzip, String etag) implements Segment {
    @Override
    public boolean contains(String secret) {
      return new String(plain, ISO_8859_1).contains(secret);
    }

    @Override
    public int weight() {
      return 160 + plain.length + (gzip == null ? 0 : gzip.length);
    }
  }
}
