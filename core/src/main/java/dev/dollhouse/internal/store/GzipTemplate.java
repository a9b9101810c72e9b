package dev.dollhouse.internal.store;

import com.google.common.primitives.ImmutableIntArray;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A gzip file of a page's body, with gaps for tokens of certain lengths and for the checksum. It is
 * made without looking at any token, so the size of a reply says nothing of their content (BREACH).
 */
final class GzipTemplate {
  static final int TRAILER_BYTES = 2 * Integer.BYTES;

  private final byte[] file;
  private final int[] lengths;
  private final ImmutableIntArray gaps;
  private final ImmutableIntArray tokenInGap;

  /**
   * Takes the whole file, which ends with room for its trailer.
   *
   * @param lengths the length of each token
   * @param gaps where in the file a token is to be written
   */
  GzipTemplate(byte[] file, int[] lengths, ImmutableIntArray gaps, ImmutableIntArray tokenInGap) {
    this.file = file;
    this.lengths = lengths;
    this.gaps = gaps;
    this.tokenInGap = tokenInGap;
  }

  /** Returns one for all bodies that differ from this only in their tokens' content, or null. */
  static @Nullable GzipTemplate of(FilledBody body) {
    return new GzipTemplateBuilder(body).build();
  }

  boolean fits(FilledBody body) {
    byte[][] tokens = body.tokens();
    boolean same = tokens.length == lengths.length;
    for (int i = 0; same && i < lengths.length; i++) {
      same = tokens[i].length == lengths[i];
    }
    return same;
  }

  boolean hasLengthsOf(GzipTemplate other) {
    return Arrays.equals(lengths, other.lengths);
  }

  /** Returns the gzip file of a body that {@link #fits}. */
  byte[] gzip(FilledBody body) {
    ByteBuffer out = ByteBuffer.wrap(file.clone()).order(ByteOrder.LITTLE_ENDIAN);
    for (int i = 0; i < gaps.length(); i++) {
      out.put(gaps.get(i), body.tokens()[tokenInGap.get(i)]);
    }
    return out.position(file.length - TRAILER_BYTES)
        .putInt(body.crc32())
        .putInt(body.length())
        .array();
  }

  /** Returns roughly how many bytes of memory it takes. */
  int weight() {
    return 160 + file.length + Integer.BYTES * (lengths.length + 2 * gaps.length());
  }
}
