package dev.dollhouse.internal.cdn;

import com.google.common.io.ByteArrayDataInput;
import com.google.common.io.ByteArrayDataOutput;
import com.google.common.io.ByteStreams;
import dev.dollhouse.internal.purge.Position;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the nodes behind a CDN share, as one value in the store. Its set and its map must not be
 * changed.
 *
 * @param sender the node that sends the purges, or empty for none
 * @param heartbeat changes every second while the sender runs
 * @param release the sender's release, or empty if it has no pages for the CDN
 * @param cdns a digest of the CDNs that the sender reaches
 * @param topics the {@linkplain CdnTags topics} that any page has carried
 * @param sent for each CDN's name, the position in the purge log up to which it has had every purge
 */
record CdnRecord(
    String sender,
    long heartbeat,
    String release,
    String cdns,
    BitSet topics,
    Map<String, Position> sent) {
  static final CdnRecord NONE = new CdnRecord("", 0, "", "", new BitSet(), Map.of());

  private static final byte VERSION = 1;

  byte[] encode() {
    ByteArrayDataOutput out = ByteStreams.newDataOutput();
    out.writeByte(VERSION);
    out.writeUTF(sender);
    out.writeLong(heartbeat);
    out.writeUTF(release);
    out.writeUTF(cdns);
    byte[] bits = topics.toByteArray();
    out.writeShort(bits.length);
    out.write(bits);
    out.writeShort(sent.size());
    sent.forEach(
        (cdn, position) -> {
          out.writeUTF(cdn);
          out.writeLong(position.generation());
          out.writeLong(position.sequence());
        });
    return out.toByteArray();
  }

  /** Returns {@link #NONE} if the bytes are absent or damaged, after which everything is purged. */
  static CdnRecord decode(byte @Nullable [] bytes) {
    if (bytes == null || bytes.length == 0 || bytes[0] != VERSION) {
      return NONE;
    }
    try {
      ByteArrayDataInput in = ByteStreams.newDataInput(bytes, 1);
      String sender = in.readUTF();
      long heartbeat = in.readLong();
      String release = in.readUTF();
      String cdns = in.readUTF();
      byte[] bits = new byte[in.readUnsignedShort()];
      in.readFully(bits);
      Map<String, Position> sent = new HashMap<>();
      for (int left = in.readUnsignedShort(); left > 0; left--) {
        sent.put(in.readUTF(), new Position(in.readLong(), in.readLong()));
      }
      return new CdnRecord(sender, heartbeat, release, cdns, BitSet.valueOf(bits), sent);
    } catch (IllegalStateException e) {
      return NONE;
    }
  }
}
