package dev.dollhouse.internal.store;

import com.google.common.primitives.ImmutableIntArray;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * A page's body with one request's tokens, such as a CSRF token or a nonce. A token may occur at
 * several <em>places</em>. The arrays must not be changed.
 *
 * @param text the body without its tokens
 * @param offsets the offset of each place in the text
 * @param tokenAt for each place, the index of its token
 */
@SuppressWarnings("ArrayRecordComponent")
public record FilledBody(
    byte[] text, ImmutableIntArray offsets, ImmutableIntArray tokenAt, byte[][] tokens) {

  int places() {
    return offsets.length();
  }

  byte[] token(int place) {
    return tokens[tokenAt.get(place)];
  }

  int[] tokenLengths() {
    return Arrays.stream(tokens).mapToInt(token -> token.length).toArray();
  }

  FilledBody with(byte[][] otherTokens) {
    return new FilledBody(text, offsets, tokenAt, otherTokens);
  }

  int length() {
    int length = text.length;
    for (int place = 0; place < places(); place++) {
      length = Math.addExact(length, token(place).length);
    }
    return length;
  }

  /** Returns the whole body in a new array. */
  public byte[] plain() {
    var whole = ByteBuffer.allocate(length());
    int from = 0;
    for (int place = 0; place < places(); place++) {
      whole.put(text, from, offsets.get(place) - from);
      whole.put(token(place));
      from = offsets.get(place);
    }
    return whole.put(text, from, text.length - from).array();
  }
}
