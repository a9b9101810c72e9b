package dev.dollhouse.internal.store;

import com.google.common.io.ByteArrayDataOutput;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A reference to bytes that {@link Blobs} has written in parts. Those bytes never change.
 *
 * @param owner the key of the value that holds this reference
 * @param id random, so that no two writers use the same keys
 */
record Blob(String owner, long id, int parts, int checksum) {
  static final int BYTES = Long.BYTES + Short.BYTES + Integer.BYTES;

  static Blob read(String owner, ByteBuffer in) {
    return new Blob(owner, in.getLong(), Short.toUnsignedInt(in.getShort()), in.getInt());
  }

  void put(ByteArrayDataOutput out) {
    out.writeLong(id);
    out.writeShort(parts);
    out.writeInt(checksum);
  }

  /** Returns the key of each part. */
  List<String> keys() {
    String start = owner + ':' + HexFormat.of().toHexDigits(id) + '.';
    return IntStream.range(0, parts).mapToObj(part -> start + part).toList();
  }
}
