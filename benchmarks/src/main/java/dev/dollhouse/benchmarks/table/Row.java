package dev.dollhouse.benchmarks.table;

import java.util.OptionalDouble;
import java.util.function.UnaryOperator;

/**
 * A comparison of Dollhouse with one peer.
 *
 * @param target the most that our time may be as a multiple of the peer's, so 0.4 asks for 2.5
 *     times faster; empty if the row is only reported
 */
public record Row(String name, Measurement ours, Peer peer, OptionalDouble target) {

  /** Creates a row without a target. */
  public Row(String name, Measurement ours, Peer peer) {
    this(name, ours, peer, OptionalDouble.empty());
  }

  /** Returns a copy with a target. */
  public Row atMost(double ratio) {
    return new Row(name, ours, peer, OptionalDouble.of(ratio));
  }

  /** Returns a copy without a target. */
  public Row withoutTarget() {
    return new Row(name, ours, peer);
  }

  /** Returns a copy with the same change made to both sides, and the label added to its name. */
  public Row varied(String label, UnaryOperator<Measurement> change) {
    Peer changed = peer instanceof Measurement run ? change.apply(run) : peer;
    return new Row(name + " [" + label + "]", change.apply(ours), changed, target);
  }
}
