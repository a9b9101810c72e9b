package dev.dollhouse.internal.value;

import dev.dollhouse.internal.block.Admission;
import dev.dollhouse.internal.block.Engine;
import dev.dollhouse.internal.block.RecentTime;
import dev.dollhouse.internal.block.RequestState;
import dev.dollhouse.internal.store.Budget;
import dev.dollhouse.internal.store.Lease;
import dev.dollhouse.internal.store.Records;
import dev.dollhouse.internal.store.Store.Address;
import java.time.Duration;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Lets one node run a value's slow loader while the others wait for its entry. Thread-safe. */
final class LoadLeases {
  private static final Duration WAIT_TIMEOUT = Duration.ofSeconds(20);
  private static final int MAX_WAITS = 3;

  private final Engine engine;
  private final Admission admission;
  private final RecentTime usual = new RecentTime();

  LoadLeases(Engine engine, Admission admission) {
    this.admission = admission;
    this.engine = engine;
  }

  /**
   * Loads the value here, unless another node is loading it. In that case it waits, and returns
   * that node's entry.
   *
   * @param find asks the shared store, and gives null if it has no fresh entry
   */
  Loads.Outcome findOrLoad(
      Address address, Supplier<Loads.@Nullable Outcome> find, Supplier<Loads.Outcome> load) {
    Records records = engine.store().records();
    if (records == null || !engine.isSharing() || !Lease.isWorthIt(usual.nanos())) {
      return timed(load);
    }
    long dueAt = engine.now() + WAIT_TIMEOUT.toMillis();
    var lease = new Lease(records, address, () -> engine.now() >= dueAt);
    RequestState state = RequestState.current();
    Budget budget = state == null ? new Budget() : state.budget();
    try {
      for (int i = 0;
          i < MAX_WAITS && lease.acquire(budget, WAIT_TIMEOUT) == Lease.Next.LOOK_AGAIN;
          i++) {
        Loads.Outcome found = find.get();
        if (found != null) {
          return found;
        }
        admission.awaited(address.key());
      }
      return timed(load);
    } finally {
      lease.release();
    }
  }

  private Loads.Outcome timed(Supplier<Loads.Outcome> load) {
    long start = System.nanoTime();
    Loads.Outcome outcome = load.get();
    // A result that depends on the user cannot be shared. It counts as instant, so that nodes do
    // not wait for such loads.
    usual.add(outcome.personal() ? 1 : System.nanoTime() - start);
    return outcome;
  }
}
