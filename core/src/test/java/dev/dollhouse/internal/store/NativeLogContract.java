package dev.dollhouse.internal.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.internal.purge.Position;
import dev.dollhouse.internal.purge.Purge;
import dev.dollhouse.internal.purge.SharedPurgeLog;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

/** The further tests for a store that has a {@code NativeLog}. */
abstract class NativeLogContract extends SharedStoreContract {
  @Test
  void foldingWidensTheOldestPurgesAndKeepsLaterOnes() {
    var types = new Purge(Purge.Kind.TYPE, "review/");
    append(Purge.tag("product/1"), Purge.tag("review/1"), Purge.tag("product/2"));
    SharedPurgeLog.Slice oldest = store.exchange(Position.NONE, List.of());
    append(Purge.tag("product/3"), types);
    var log = (DelegatedLog) backend.log();
    log.log().fold(2, 5, new TreeMap<>());
    log.fold(oldest);
    assertThat(store.exchange(Position.NONE, List.of()).purges())
        .isEqualTo(
            Map.of(
                3L, new Purge(Purge.Kind.TYPE, "product/"), 4L, Purge.tag("product/3"), 5L, types));
  }
}
