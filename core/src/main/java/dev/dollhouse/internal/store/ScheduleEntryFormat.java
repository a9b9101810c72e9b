package dev.dollhouse.internal.store;

import com.google.common.collect.Lists;
import com.google.common.io.ByteArrayDataOutput;
import com.google.common.io.ByteStreams;
import dev.dollhouse.internal.purge.ScheduleEntry;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The bytes of a scheduled purge in a shared store: a format version, its id, time and state, and
 * its purges. Unlike an entry it cannot be made again, so every later release must be able to read
 * this version.
 */
final class ScheduleEntryFormat {
  private static final byte VERSION = 1;
  private static final List<ScheduleEntry.State> STATES =
      List.of(ScheduleEntry.State.SET, ScheduleEntry.State.FIRED, ScheduleEntry.State.CANCELLED);

  private ScheduleEntryFormat() {}

  static byte[] encode(ScheduleEntry scheduled) {
    ByteArrayDataOutput out = ByteStreams.newDataOutput();
    out.writeByte(VERSION);
    out.writeLong(scheduled.id().getMostSignificantBits());
    out.writeLong(scheduled.id().getLeastSignificantBits());
    out.writeLong(scheduled.at());
    out.writeByte(STATES.indexOf(scheduled.state()));
    WireFormat.putAll(
        out, Lists.transform(scheduled.purges(), WireFormat::bytesOf), WireFormat::putBytes);
    return out.toByteArray();
  }

  /** Decodes scheduled purges, and leaves out those that cannot be read. */
  static Set<ScheduleEntry> decode(Stream<byte[]> stored) {
    return stored.flatMap(ScheduleEntryFormat::decode).collect(Collectors.toUnmodifiableSet());
  }

  private static Stream<ScheduleEntry> decode(byte[] bytes) {
    try {
      ByteBuffer in = ByteBuffer.wrap(bytes);
      return in.get() != VERSION
          ? Stream.of()
          : Stream.of(
              new ScheduleEntry(
                  new UUID(in.getLong(), in.getLong()),
                  in.getLong(),
                  STATES.get(in.get()),
                  WireFormat.all(in, each -> WireFormat.purgeOf(WireFormat.bytes(each)))));
    } catch (RuntimeException e) {
      return Stream.of();
    }
  }
}
