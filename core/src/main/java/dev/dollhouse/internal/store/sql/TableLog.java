package dev.dollhouse.internal.store.sql;

import com.google.common.collect.Maps;
import dev.dollhouse.internal.purge.Position;
import dev.dollhouse.internal.purge.Purge;
import dev.dollhouse.internal.purge.SharedPurgeLog;
import dev.dollhouse.internal.store.WireFormat;
import dev.dollhouse.spi.NativeLog;
import dev.dollhouse.spi.RemoteStore;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/**
 * Adapts {@link SqlLog} and {@link SqlScheduleStore} to {@link NativeLog}, and borrows a connection
 * for each call.
 */
record TableLog(Tables tables, SqlLog log, SqlScheduleStore schedule, InstantSource clock)
    implements NativeLog {
  @Override
  public Page exchange(long generation, long sequence, List<byte[]> adding) {
    var known = new Position(generation, sequence);
    List<Purge> purges = adding.stream().map(WireFormat::purgeOf).toList();
    SharedPurgeLog.Slice slice =
        tables.run(session -> log.exchange(session, known, purges, clock.millis()));
    return new Page(
        slice.head().generation(),
        slice.head().sequence(),
        Maps.transformValues(slice.purges(), WireFormat::bytesOf));
  }

  @Override
  public long size() {
    return tables.run(log::size);
  }

  @Override
  public void fold(long generation, long upTo, SortedMap<Long, byte[]> wider) {
    var end = new Position(generation, upTo);
    SortedMap<Long, Purge> purges = Maps.transformValues(wider, WireFormat::purgeOf);
    tables.run(session -> session.atomically(locked -> log.fold(locked, end, purges)));
  }

  @Override
  public @Nullable Schedule revise(
      long knownVersion, List<RemoteStore.Write> adding, List<String> removing) {
    Optional<Schedule> listing =
        tables.run(
            session ->
                Optional.ofNullable(
                    schedule.revise(session, knownVersion, adding, removing, clock.millis())));
    return listing.orElse(null);
  }
}
