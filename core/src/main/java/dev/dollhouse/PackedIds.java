package dev.dollhouse;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.primitives.Longs;
import java.nio.ByteBuffer;
import java.util.AbstractList;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;

/**
 * A list of ids that is read straight from its encoded bytes. The format is the smallest id (8
 * bytes), a width (1 byte), and then each id's distance from the smallest, in that many bytes.
 */
final class PackedIds extends AbstractList<Long> implements RandomAccess {
  private static final int HEADER = Long.BYTES + 1;

  private final ByteBuffer bytes;
  private final long smallest;
  private final int width;
  private final int size;

  PackedIds(byte[] packed) {
    this.bytes = ByteBuffer.wrap(packed);
    this.smallest = bytes.getLong(0);
    this.width = packed[Long.BYTES];
    checkArgument(
        width >= 1 && width <= Long.BYTES && (packed.length - HEADER) % width == 0,
        "These bytes are not a list of ids.");
    this.size = (packed.length - HEADER) / width;
  }

  static byte[] pack(List<Long> list) {
    long[] ids = Longs.toArray(list);
    long smallest = ids.length == 0 ? 0 : Longs.min(ids);
    long range = ids.length == 0 ? 0 : Longs.max(ids) - smallest;
    int width = Math.max(1, Long.BYTES - Long.numberOfLeadingZeros(range) / Byte.SIZE);
    ByteBuffer out =
        ByteBuffer.allocate(HEADER + width * ids.length).putLong(smallest).put((byte) width);
    for (long id : ids) {
      for (int place = width - 1; place >= 0; place--) {
        out.put((byte) ((id - smallest) >>> (place * Byte.SIZE)));
      }
    }
    return out.array();
  }

  @Override
  public Long get(int index) {
    // Reads the eight bytes that end with this id, and masks off the rest. The header is long
    // enough that this stays within the array for the first id.
    int end = HEADER + width * (Objects.checkIndex(index, size) + 1);
    return smallest + (bytes.getLong(end - Long.BYTES) & (-1L >>> (Long.SIZE - width * Byte.SIZE)));
  }

  @Override
  public int size() {
    return size;
  }
}
