package dev.dollhouse.internal.store;

import java.nio.ByteBuffer;
import java.util.zip.CRC32C;

/**
 * The CRC-32C that protects stored bytes. An entry or a {@link LogHead} starts with the checksum of
 * all that follows, and then a byte for its format's version. A {@link Blob} has its checksum in
 * its reference.
 */
final class Checksums {
  private Checksums() {}

  static int of(byte[] bytes) {
    return of(bytes, 0);
  }

  private static int of(byte[] bytes, int from) {
    var crc = new CRC32C();
    crc.update(bytes, from, bytes.length - from);
    return (int) crc.getValue();
  }

  /** Writes the checksum of the other bytes over the first four, and returns the same array. */
  static byte[] fillIn(byte[] bytes) {
    return ByteBuffer.wrap(bytes).putInt(0, of(bytes, Integer.BYTES)).array();
  }

  /** Tells whether bytes start with the right checksum and this version. */
  static boolean isIntact(byte[] bytes, byte version) {
    return bytes.length > Integer.BYTES
        && bytes[Integer.BYTES] == version
        && ByteBuffer.wrap(bytes).getInt() == of(bytes, Integer.BYTES);
  }
}
