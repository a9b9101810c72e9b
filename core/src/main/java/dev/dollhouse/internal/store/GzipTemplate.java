package dev.dollhouse.internal.store;

import com.google.common.primitives.ImmutableIntArray;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A page's body, compressed once, with gaps for tokens of fixed lengths and for the checksum. A hit
 * only fills in the gaps. The template is made without looking at any token, so the size of a reply
 * says nothing about a token's content (the BREACH attack).
 */
final class GzipTemplate {
  static final int TRAILER_BYTES = 2 * Integer.BYTES;

  private final byte[] file;
  private final int[] lengths;
  private final int bodyLength;
  private final BodyChecksum checksum;
  private final ImmutableIntArray gaps;
  private final ImmutableIntArray tokenInGap;

  /**
   * Creates a template.
   *
   * @param file the whole gzip file, which ends with room for its trailer
   * @param sample the body with filler for its tokens
   * @param gaps where in the file a token is to be written
   */
  GzipTemplate(
      byte[] file, FilledBody sample, ImmutableIntArray gaps, ImmutableIntArray tokenInGap) {
    this.file = file;
    this.lengths = sample.tokenLengths();
    this.bodyLength = sample.length();
    this.checksum = new BodyChecksum(sample);
    this.gaps = gaps;
    this.tokenInGap = tokenInGap;
  }

  /**
   * Returns a template for all bodies that differ from this one only in their tokens' content, or
   * null if a token is too long.
   */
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
        .putInt(checksum.with(body.tokens()))
        .putInt(bodyLength)
        .array();
  }

  /** Returns roughly how many bytes of memory it takes. */
  int weight() {
    return 200 + file.length + 2 * Integer.BYTES * (lengths.length + gaps.length());
  }
}
