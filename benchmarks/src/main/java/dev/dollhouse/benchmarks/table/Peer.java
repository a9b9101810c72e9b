package dev.dollhouse.benchmarks.table;

import java.time.Duration;

/** What a row's time is divided by. */
public sealed interface Peer permits Measurement, Peer.Limit {
  /** A time that is promised, for a row that has nothing to be measured against. */
  record Limit(Duration time) implements Peer {}
}
