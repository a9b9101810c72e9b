package dev.dollhouse.internal.store;

import com.google.common.primitives.ImmutableIntArray;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.zip.DataFormatException;
import java.util.zip.Deflater;
import java.util.zip.Inflater;
import org.jspecify.annotations.Nullable;

/**
 * Makes a {@link GzipTemplate}.
 *
 * <p>The body is deflated with filler in place of each token. At a token's first place, what the
 * deflater makes of the filler is dropped, and a stored block (RFC 1951, 3.2.4) of the same length
 * is left as a gap. At its later places the deflater finds the same filler again and refers back to
 * it, which copies whatever is in the gap. So a repeat costs as little as in any gzip file.
 *
 * <p>Nothing makes a deflater refer back, and now and then it spells out a byte of filler. So each
 * result is inflated and checked, and a place that comes out wrong gets a gap of its own.
 */
final class GzipTemplateBuilder {
  private static final byte[] HEADER = {0x1f, (byte) 0x8b, Deflater.DEFLATED, 0, 0, 0, 0, 0, 0, -1};
  private static final int MAX_STORED_BLOCK = 0xffff;
  private static final int MAX_ATTEMPTS = 6;

  /** How far back zlib looks for a match, which is a little less than the format allows. */
  private static final int WINDOW = 32_500;

  /** zlib often writes a shorter match as literal bytes. */
  private static final int MIN_REFERRED = 4;

  /**
   * Up to this much text between two gaps goes into their stored block. A deflated block of its own
   * would be larger.
   */
  private static final int MAX_STORED_TEXT = 32;

  private final FilledBody body;
  private final int[] lengths;

  /** Where each place starts and ends in the whole body. */
  private final int[] starts;

  private final int[] ends;
  private final BitSet hasGap = new BitSet();
  private final byte[] buffer = new byte[8192];

  GzipTemplateBuilder(FilledBody body) {
    this.body = body;
    this.lengths = body.tokenLengths();
    this.starts = new int[body.places()];
    this.ends = new int[body.places()];
    int[] lastStart = new int[lengths.length];
    Arrays.fill(lastStart, -WINDOW);
    int inserted = 0;
    for (int place = 0; place < starts.length; place++) {
      int token = body.tokenAt().get(place);
      starts[place] = body.offsets().get(place) + inserted;
      ends[place] = starts[place] + lengths[token];
      inserted += lengths[token];
      hasGap.set(
          place, lengths[token] < MIN_REFERRED || starts[place] - lastStart[token] >= WINDOW);
      lastStart[token] = starts[place];
    }
  }

  /** Returns null if a token does not fit a stored block. */
  @Nullable GzipTemplate build() {
    if (Arrays.stream(lengths).anyMatch(length -> length > MAX_STORED_BLOCK)) {
      return null;
    }
    int[] unused = bytesNotIn(body.text());
    var random = new Random(0);
    for (int attempt = 0; attempt < MAX_ATTEMPTS && unused.length > 1; attempt++) {
      GzipTemplate template =
          deflate(filledWith(index -> unused[random.nextInt(unused.length)]), true);
      int wrong = firstWrongByte(template);
      if (wrong < 0) {
        return template;
      }
      IntStream.range(0, starts.length)
          .filter(place -> starts[place] <= wrong && wrong < ends[place])
          .forEach(hasGap::set);
    }
    // Give every place a gap. The result is larger, but cannot be wrong.
    hasGap.set(0, starts.length);
    return deflate(filledWith(index -> 0), false);
  }

  /**
   * Returns the byte values that the text lacks. Filler is made of these, so that the deflater
   * never encodes real text as a copy of filler.
   */
  private static int[] bytesNotIn(byte[] text) {
    boolean[] used = new boolean[256];
    for (byte each : text) {
      used[each & 0xff] = true;
    }
    return IntStream.range(0, used.length).filter(value -> !used[value]).toArray();
  }

  /**
   * Returns the body with made-up tokens. The function gives each byte from its index, counted
   * across all tokens.
   */
  private FilledBody filledWith(IntUnaryOperator byteAt) {
    byte[][] tokens = new byte[lengths.length][];
    int index = 0;
    for (int token = 0; token < tokens.length; token++) {
      tokens[token] = new byte[lengths[token]];
      for (int i = 0; i < lengths[token]; i++) {
        tokens[token][i] = (byte) byteAt.applyAsInt(index++);
      }
    }
    return body.with(tokens);
  }

  private GzipTemplate deflate(FilledBody sample, boolean refersPastGaps) {
    byte[] whole = sample.plain();
    var file = new ByteArrayOutputStream();
    var gaps = ImmutableIntArray.builder();
    var tokenInGap = ImmutableIntArray.builder();
    var deflater = new Deflater(Deflater.DEFAULT_COMPRESSION, true);
    try {
      file.writeBytes(HEADER);
      int done = 0;
      for (int first = hasGap.nextSetBit(0); first >= 0; ) {
        int last = lastInBlock(first);
        int length = ends[last] - starts[first];
        startStoredBlock(file, flush(deflater, whole, done, starts[first]), length);
        for (int place = first; place <= last; place++) {
          gaps.add(file.size() + starts[place] - starts[first]);
          tokenInGap.add(body.tokenAt().get(place));
        }
        file.write(whole, starts[first], length);
        if (refersPastGaps) {
          var unused = flush(deflater, whole, starts[first], ends[last]);
        } else {
          deflater.reset();
        }
        done = ends[last];
        first = hasGap.nextSetBit(last + 1);
      }
      deflater.setInput(whole, done, whole.length - done);
      deflater.finish();
      while (!deflater.finished()) {
        file.write(buffer, 0, deflater.deflate(buffer));
      }
    } finally {
      deflater.end();
    }
    file.writeBytes(new byte[GzipTemplate.TRAILER_BYTES]);
    return new GzipTemplate(
        file.toByteArray(), sample, gaps.build().trimmed(), tokenInGap.build().trimmed());
  }

  /** Returns the last place that shares a stored block with the given one. */
  private int lastInBlock(int first) {
    int last = first;
    while (hasGap.get(last + 1)
        && starts[last + 1] - ends[last] <= MAX_STORED_TEXT
        && ends[last + 1] - starts[first] <= MAX_STORED_BLOCK) {
      last++;
    }
    return last;
  }

  /** Deflates a part of the body up to the end of a block. */
  private byte[] flush(Deflater deflater, byte[] whole, int from, int to) {
    var blocks = new ByteArrayOutputStream();
    deflater.setInput(whole, from, to - from);
    int count;
    do {
      count = deflater.deflate(buffer, 0, buffer.length, Deflater.SYNC_FLUSH);
      blocks.write(buffer, 0, count);
    } while (count == buffer.length);
    return blocks.toByteArray();
  }

  /**
   * Writes the flushed blocks and the header of a stored block. A flush ends with an empty stored
   * block, so only that block's LEN and NLEN are replaced.
   */
  private static void startStoredBlock(ByteArrayOutputStream file, byte[] flushed, int length) {
    if (flushed.length == 0) {
      file.write(0);
    } else {
      file.write(flushed, 0, flushed.length - 2 * Short.BYTES);
    }
    file.write(length);
    file.write(length >> 8);
    file.write(~length);
    file.write(~length >> 8);
  }

  /**
   * Returns a position in the body that the template gets wrong for some tokens, or -1 if it is
   * right for all.
   *
   * <p>Each inflated byte is either a constant or a copy of one byte of a token. A few trials tell
   * which. Trial n sets each token byte to the nth byte of its index, and one more trial inverts
   * the first. No two token bytes then agree in all trials, and none agrees with a constant.
   */
  private int firstWrongByte(GzipTemplate template) {
    int wrong = mismatch(template, filledWith(index -> ~index));
    long total = Arrays.stream(lengths).sum();
    for (int bits = 0; wrong < 0 && (bits == 0 || total > 1L << bits); bits += Byte.SIZE) {
      int shift = bits;
      wrong = mismatch(template, filledWith(index -> index >> shift));
    }
    return wrong;
  }

  private static int mismatch(GzipTemplate template, FilledBody trial) {
    byte[] file = template.gzip(trial);
    byte[] expected = trial.plain();
    byte[] inflated = new byte[expected.length];
    var inflater = new Inflater(true);
    try {
      inflater.setInput(file, HEADER.length, file.length - HEADER.length);
      int count = inflater.inflate(inflated);
      return Arrays.mismatch(expected, 0, expected.length, inflated, 0, count);
    } catch (DataFormatException e) {
      throw new IllegalStateException("A compressed page cannot be inflated", e);
    } finally {
      inflater.end();
    }
  }
}
