package dev.dollhouse.internal.block;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterators;
import com.google.common.primitives.Ints;
import dev.dollhouse.internal.store.Segment;
import dev.dollhouse.internal.store.Segment.Slot;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Carries holes and CSRF tokens through a render as marker texts, and turns those back into
 * segments afterwards.
 *
 * <p>Output passes through writers and escapers that no adapter controls: an included page's
 * buffer, a tag's body, a URL encoder. A placeholder survives those, and shows what they did to it.
 * A token's placeholder holds each symbol that a token may have, so a hit can escape the real token
 * in the same way.
 *
 * <p>Each placeholder is built on a random mark. The mark is made for one request and is never
 * stored or sent, so no data can imitate a placeholder.
 */
final class Placeholders {
  private static final SecureRandom RANDOM = new SecureRandom();
  private static final int MAX_ESCAPE_LENGTH = 12;
  private static final int TELLTALE_LENGTH = 8;
  private static final int MIN_HASH = 1 << 28;

  /**
   * The characters in a hole's placeholder. If they come back changed, the hole was escaped, which
   * a hit could not do to its output.
   */
  private static final String MARKUP = "<&\"/ ";

  private final String mark = newMark();
  private final List<Segment> issued = new ArrayList<>();

  /**
   * Makes the mark. It starts with a hex digit, so that a CSS escaper must end any escape before
   * it. It has both cases, so that a change of case shows.
   */
  private static String newMark() {
    byte[] random = new byte[18];
    RANDOM.nextBytes(random);
    var mark = new StringBuilder("aZ");
    for (byte each : random) {
      mark.append((char) ('a' + (each & 15)));
    }
    return mark.append("Za").toString();
  }

  /** Returns the number of a new placeholder, or of the one that the same slot already has. */
  int issue(Segment segment) {
    int known = segment instanceof Slot ? issued.lastIndexOf(segment) : -1;
    if (known >= 0) {
      return known;
    }
    // The output is searched for the hash code of a slot's placeholder. A short one could occur in
    // ordinary text, so such a number is skipped.
    do {
      issued.add(segment);
    } while (segment instanceof Slot && hashOf(issued.size() - 1) < MIN_HASH);
    return issued.size() - 1;
  }

  private long hashOf(int number) {
    return Math.abs((long) text(number).hashCode());
  }

  String text(int number) {
    var text = new StringBuilder(mark).append(number).append(mark);
    if (issued.get(number) instanceof Slot) {
      Slot.SYMBOLS.chars().forEach(symbol -> text.append((char) symbol).append(mark));
    } else {
      text.append(MARKUP).append(mark);
    }
    return text.toString();
  }

  /** Tells whether the text holds a placeholder or a piece of one. */
  boolean isIn(String text) {
    String lower = Ascii.toLowerCase(text);
    return lower.contains(Ascii.toLowerCase(mark.substring(0, TELLTALE_LENGTH)))
        || lower.contains(Ascii.toLowerCase(mark.substring(mark.length() - TELLTALE_LENGTH)))
        || hasShortPiece(text);
  }

  /** Finds a few first or last letters of the mark that stand as a word, as in a masked token. */
  private boolean hasShortPiece(String text) {
    for (int z = text.indexOf('Z'); z >= 0; z = text.indexOf('Z', z + 1)) {
      int start = z;
      int end = z;
      while (start > 0
          && z - start < TELLTALE_LENGTH
          && Character.isLetterOrDigit(text.charAt(start - 1))) {
        start--;
      }
      while (end < text.length()
          && end - z < TELLTALE_LENGTH
          && Character.isLetterOrDigit(text.charAt(end))) {
        end++;
      }
      String word = text.substring(start, end);
      if (word.length() > 2 && (mark.startsWith(word) || mark.endsWith(word))) {
        return true;
      }
    }
    return false;
  }

  /**
   * Returns the segments, or null if a placeholder was altered or one of those expected is missing.
   */
  @Nullable List<Segment> split(String text, BitSet expected) {
    if (expected.stream().anyMatch(number -> hasHashCode(text, number))) {
      return null;
    }
    List<Segment> segments = new ArrayList<>();
    BitSet missing = (BitSet) expected.clone();
    Iterator<String> pieces = Splitter.on(mark).split(text).iterator();
    while (true) {
      String plain = pieces.next();
      if (isIn(plain)) {
        return null;
      } else if (!plain.isEmpty()) {
        segments.add(new Segment.Text(plain));
      }
      if (!pieces.hasNext()) {
        return missing.isEmpty() ? segments : null;
      }
      Integer number = Ints.tryParse(pieces.next());
      Segment segment =
          number == null || number < 0 || number >= issued.size()
              ? null
              : restore(issued.get(number), pieces);
      if (number == null || segment == null || !pieces.hasNext()) {
        return null;
      }
      segments.add(segment);
      missing.clear(number);
    }
  }

  /**
   * Tells whether the body printed a token's {@code hashCode()}, in decimal or hex. That would be
   * the hash code of the placeholder, and wrong for the real token.
   */
  private boolean hasHashCode(String text, int number) {
    return issued.get(number) instanceof Slot
        && (text.contains(Long.toString(hashOf(number)))
            || text.contains(Integer.toHexString(text(number).hashCode())));
  }

  private static @Nullable Segment restore(Segment original, Iterator<String> pieces) {
    if (!(original instanceof Slot slot)) {
      return pieces.hasNext() && pieces.next().equals(MARKUP) ? original : null;
    }
    List<String> escapes = ImmutableList.copyOf(Iterators.limit(pieces, Slot.SYMBOLS.length()));
    boolean whole =
        escapes.size() == Slot.SYMBOLS.length()
            && escapes.stream().allMatch(each -> each.length() <= MAX_ESCAPE_LENGTH);
    return whole ? new Slot(slot.attribute(), slot.getter(), escapes) : null;
  }
}
