package dev.dollhouse.internal.store;

import com.google.common.primitives.ImmutableIntArray;
import java.nio.ByteBuffer;
import java.util.zip.CRC32;

/**
 * A page's body with one request's tokens. Nothing may change the arrays.
 *
 * @param text the body without its tokens
 * @param offsets where each place of a token is in the text
 * @param tokenAt the index of the token at each place
 */
@SuppressWarnings("ArrayRecordComponent")
public record FilledBody(
    byte[] text, ImmutableIntArray offsets, ImmutableIntArray tokenAt, byte[][] tokens) {

  private interface Pieces {
    void accept(byte[] bytes, int from, int length);
  }

  int places() {
    return offsets.length();
  }

  byte[] token(int place) {
    return tokens[tokenAt.get(place)];
  }

  FilledBody with(byte[][] otherTokens) {
    return new FilledBody(text, offsets, tokenAt, otherTokens);
  }

  public int length() {
    int length = text.length;
    for (int place = 0; place < places(); place++) {
      length = Math.addExact(length, token(place).length);
    }
    return length;
  }

  /** Returns the whole body in a new array. */
  public byte[] plain() {
    var whole = ByteBuffer.allocate(length());
    forEachPiece(whole::put);
    return whole.array();
  }

  int crc32() {
    var crc = new CRC32();
    forEachPiece(crc::update);
    return (int) crc.getValue();
  }

  private void forEachPiece(Pieces pieces) {
    int from = 0;
    for (int place = 0; place < places(); place++) {
      pieces.accept(text, from, offsets.get(place) - from);
      pieces.accept(token(place), 0, token(place).length);
      from = offsets.get(place);
    }
    pieces.accept(text, from, text.length - from);
  }
}
