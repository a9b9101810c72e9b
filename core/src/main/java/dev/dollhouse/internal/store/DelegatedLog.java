package dev.dollhouse.internal.store;

import com.google.common.collect.Maps;
import dev.dollhouse.internal.purge.Position;
import dev.dollhouse.internal.purge.Purge;
import dev.dollhouse.internal.purge.PurgeLog;
import dev.dollhouse.internal.purge.ScheduleEntry;
import dev.dollhouse.spi.NativeLog;
import dev.dollhouse.spi.RemoteStore;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Adapts a store's {@link NativeLog}, which knows purges only as bytes. */
record DelegatedLog(NativeLog log) implements StoredLog {
  @Override
  public Slice exchange(Position known, Collection<Purge> adding) {
    List<byte[]> bytes = adding.stream().map(WireFormat::bytesOf).toList();
    NativeLog.Page page = log.exchange(known.generation(), known.sequence(), bytes);
    return new Slice(
        new Position(page.generation(), page.head()),
        new TreeMap<>(Maps.transformValues(page.purges(), WireFormat::purgeOf)));
  }

  @Override
  public @Nullable Listing revise(
      long knownVersion,
      Collection<ScheduleEntry> adding,
      Collection<ScheduleEntry> removing,
      long now) {
    NativeLog.Schedule schedule =
        log.revise(
            knownVersion,
            adding.stream().map(scheduled -> writeOf(scheduled, now)).toList(),
            removing.stream().map(ScheduleEntry::name).toList());
    return schedule == null
        ? null
        : new Listing(schedule.version(), ScheduleEntryFormat.decode(schedule.values().stream()));
  }

  private static RemoteStore.Write writeOf(ScheduleEntry scheduled, long now) {
    Duration ttl = Duration.ofMillis(Math.max(1, scheduled.expiresAt() - now));
    return new RemoteStore.Write(scheduled.name(), ScheduleEntryFormat.encode(scheduled), ttl);
  }

  @Override
  public boolean tidy() {
    if (log.size() <= PurgeLog.MAX_TAGS) {
      return false;
    }
    fold(exchange(Position.NONE, List.of()));
    return true;
  }

  /** Replaces the log's oldest purges with wider ones. */
  void fold(Slice oldest) {
    SortedMap<Long, byte[]> wider =
        Maps.transformValues(PurgeLog.widened(oldest), WireFormat::bytesOf);
    log.fold(oldest.end().generation(), oldest.end().sequence(), wider);
  }
}
