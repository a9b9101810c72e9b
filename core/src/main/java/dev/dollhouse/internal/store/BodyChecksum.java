package dev.dollhouse.internal.store;

import java.util.zip.CRC32;

/**
 * Computes the CRC-32 of a page's body from its tokens alone, without reading the rest of the body.
 * The tokens must be as long as those of the sample.
 *
 * <p>A CRC is the remainder of a polynomial over GF(2), and so is linear. If a token has n bits
 * after it, changing the token changes the body's CRC by the change in the token's own CRC, times
 * x^n. Polynomials are held as in {@link CRC32}, with x^0 in the highest bit.
 */
final class BodyChecksum {
  private static final int POLYNOMIAL = 0xedb88320;
  private static final int ONE = 1 << 31;

  /** For each token, the sum of x^n over its places. */
  private final int[] factors;

  private final int ofText;

  /** Learns from a sample body, whose tokens may be any bytes of the right lengths. */
  BodyChecksum(FilledBody sample) {
    factors = new int[sample.tokens().length];
    int factor = ONE;
    int end = sample.text().length;
    for (int place = sample.places() - 1; place >= 0; place--) {
      int offset = sample.offsets().get(place);
      factor = shifted(factor, end - offset);
      factors[sample.tokenAt().get(place)] ^= factor;
      factor = shifted(factor, sample.token(place).length);
      end = offset;
    }
    ofText = crc32(sample.plain()) ^ ofTokens(sample.tokens());
  }

  int with(byte[][] tokens) {
    return ofText ^ ofTokens(tokens);
  }

  private int ofTokens(byte[][] tokens) {
    int sum = 0;
    for (int i = 0; i < factors.length; i++) {
      sum ^= times(factors[i], crc32(tokens[i]));
    }
    return sum;
  }

  private static int crc32(byte[] bytes) {
    var crc = new CRC32();
    crc.update(bytes);
    return (int) crc.getValue();
  }

  /** Multiplies by x^8 for each byte. */
  private static int shifted(int value, int bytes) {
    int result = value;
    int power = ONE >>> Byte.SIZE;
    for (int rest = bytes; rest > 0; rest >>= 1) {
      result = (rest & 1) == 0 ? result : times(result, power);
      power = times(power, power);
    }
    return result;
  }

  private static int times(int first, int second) {
    int product = 0;
    int term = second;
    for (int rest = first; rest != 0; rest <<= 1) {
      product ^= rest < 0 ? term : 0;
      term = (term >>> 1) ^ (-(term & 1) & POLYNOMIAL);
    }
    return product;
  }
}
