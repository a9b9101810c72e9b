package dev.dollhouse.internal.store;

import com.google.common.collect.ImmutableMap;
import com.google.common.io.ByteArrayDataOutput;
import com.google.common.io.ByteStreams;
import dev.dollhouse.internal.key.Key;
import dev.dollhouse.internal.purge.Position;
import dev.dollhouse.internal.purge.Stamp;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.zip.Deflater;
import java.util.zip.DeflaterInputStream;
import java.util.zip.InflaterInputStream;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of an entry in a shared store. Any change to them needs a new {@link #VERSION}.
 *
 * <pre>
 * checksum  4  CRC-32C of all that follows
 * version   1
 * deflated  1  1 if the body is deflated
 * key      20  the hash of the key, so that bytes stored under the wrong key are a miss
 * models   20  the hash of the models' versions, which may hold their properties
 * body         lifetime, position, tags, an unused list of inputs, templates, links, segments
 * </pre>
 */
public final class EntryFormat {
  private static final byte VERSION = 1;
  private static final int HEADER = 6 + 2 * Key.HASH_BYTES;
  private static final int LIFETIME_BYTES = 3 * Long.BYTES;
  private static final int DEFLATE_FROM = 32 << 10;

  /** Room for the largest page beside its gzip form and its tags. */
  private static final int MAX_BODY = 32 << 20;

  private EntryFormat() {}

  /** Returns null if the entry is too large to be read back. */
  static byte @Nullable [] encode(Entry entry) {
    byte[] body = body(entry);
    if (body.length > MAX_BODY) {
      return null;
    }
    byte[] packed = body.length < DEFLATE_FROM ? body : deflate(body);
    boolean deflated = packed.length < body.length;
    byte[] rest = deflated ? packed : body;
    ByteBuffer out = ByteBuffer.allocate(HEADER + rest.length);
    out.putInt(0).put(VERSION).put((byte) (deflated ? 1 : 0));
    out.put(entry.key().strongHash()).put(entry.version().strongHash()).put(rest);
    return Checksums.fillIn(out.array());
  }

  private static byte[] body(Entry entry) {
    ByteArrayDataOutput out = ByteStreams.newDataOutput(entry.weight() / 2);
    out.writeLong(entry.lifetime().freshUntil());
    out.writeLong(entry.lifetime().keepUntil());
    out.writeLong(entry.lifetime().deadline());
    out.writeLong(entry.stamp().position().generation());
    out.writeLong(entry.stamp().position().sequence());
    WireFormat.putAll(out, entry.stamp().tags(), WireFormat::putText);
    WireFormat.putCount(out, 0);
    WireFormat.putCount(out, entry.templates().size());
    entry
        .templates()
        .forEach(
            (name, digest) -> {
              WireFormat.putText(out, name);
              WireFormat.putText(out, digest);
            });
    out.writeBoolean(entry.hasLinks());
    WireFormat.putAll(out, entry.segments(), SegmentFormat::put);
    return out.toByteArray();
  }

  /**
   * Returns null unless the bytes are a whole entry of this format, key and version.
   *
   * @param hash the strong hash of the address's key
   */
  static @Nullable Entry decode(byte[] bytes, String block, Store.Address address, byte[] hash) {
    if (bytes.length < HEADER
        || !holds(bytes, 6, hash)
        || !holds(bytes, 6 + Key.HASH_BYTES, address.version().strongHash())
        || !Checksums.isIntact(bytes, VERSION)) {
      return null;
    }
    try {
      ByteBuffer in = bodyOf(bytes, MAX_BODY);
      var lifetime = new Lifetime(in.getLong(), in.getLong(), in.getLong());
      var position = new Position(in.getLong(), in.getLong());
      var stamp = new Stamp(position, WireFormat.all(in, WireFormat::text), Stamp.LONG_AGO);
      var unused = WireFormat.all(in, each -> each.get() + WireFormat.text(each));
      Map<String, String> templates = templates(in);
      boolean hasLinks = in.get() != 0;
      List<Segment> segments = WireFormat.all(in, SegmentFormat::segment);
      return in.hasRemaining()
          ? null
          : new Entry(
              block,
              address.key(),
              address.version(),
              segments,
              hasLinks,
              templates,
              stamp,
              lifetime);
    } catch (IOException | RuntimeException e) {
      return null;
    }
  }

  /**
   * Returns the purge log's position that an encoded entry carries, or {@link Position#NONE} if the
   * bytes are not an entry.
   */
  public static Position positionOf(byte[] bytes) {
    if (bytes.length < HEADER || !Checksums.isIntact(bytes, VERSION)) {
      return Position.NONE;
    }
    try {
      ByteBuffer in = bodyOf(bytes, LIFETIME_BYTES + 2 * Long.BYTES);
      in.position(in.position() + LIFETIME_BYTES);
      return new Position(in.getLong(), in.getLong());
    } catch (IOException | RuntimeException e) {
      return Position.NONE;
    }
  }

  private static Map<String, String> templates(ByteBuffer in) {
    List<Map.Entry<String, String>> digests =
        WireFormat.all(in, each -> Map.entry(WireFormat.text(each), WireFormat.text(each)));
    return digests.isEmpty() ? Map.of() : ImmutableMap.copyOf(digests);
  }

  private static boolean holds(byte[] bytes, int at, byte[] hash) {
    return Arrays.equals(bytes, at, at + hash.length, hash, 0, hash.length);
  }

  private static byte[] deflate(byte[] body) {
    var deflater = new Deflater(Deflater.BEST_SPEED);
    try (var in = new DeflaterInputStream(new ByteArrayInputStream(body), deflater, 1 << 16)) {
      return in.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      deflater.end();
    }
  }

  private static ByteBuffer bodyOf(byte[] bytes, int maxInflated) throws IOException {
    if (bytes[5] == 0) {
      return ByteBuffer.wrap(bytes).position(HEADER);
    }
    try (var in =
        new InflaterInputStream(new ByteArrayInputStream(bytes, HEADER, bytes.length - HEADER))) {
      return ByteBuffer.wrap(in.readNBytes(maxInflated));
    }
  }
}
