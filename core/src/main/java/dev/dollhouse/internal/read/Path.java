package dev.dollhouse.internal.read;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ObjectArrays;
import dev.dollhouse.internal.key.Key;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * One branch of a {@link ReadTree}: the steps of a render, from where it first differed from all
 * earlier renders to its end.
 *
 * <p>A {@link Fork} at a position holds the paths that branch off there. Forks are written under
 * the tree's lock, and read without it.
 */
final class Path {
  final Step[] steps;

  /** The digest of all the steps from the start of the render, which ends the key. */
  final Key digest;

  final @Nullable Path parent;

  /** Where in its parent it starts. */
  final int start;

  /** Empty until the first fork, and then as long as the steps. */
  volatile @Nullable Fork[] forks = {};

  /**
   * The earliest time at which the next use is reported to the {@link ReadCache}. A race only
   * repeats or skips one report.
   */
  long nextUse;

  /** Null until the path has been walked {@link CompiledPath#BUSY} times. */
  volatile @Nullable CompiledPath compiled;

  /** How often it has been walked without being compiled. Races only lose a count. */
  int walks;

  Path(Step[] steps, Key digest, @Nullable Path parent, int start) {
    this.steps = steps;
    this.digest = digest;
    this.parent = parent;
    this.start = start;
  }

  /** The other ways to go on from one position. */
  static final class Fork {
    /** The paths that make the same read and get another outcome. */
    volatile Path[] outcomes = {};

    /**
     * The paths that make a different read here, by that read. No outcome tells which to take, so
     * {@link ReadTree#choose} decides.
     */
    final Map<Step, Path> reads = new ConcurrentHashMap<>();

    volatile boolean hasOtherReads;
  }

  @Nullable Fork forkAt(int position) {
    @Nullable Fork[] all = forks;
    return position < all.length ? all[position] : null;
  }

  /** Returns the path that leaves at a position to make a read, or null if there is none. */
  @Nullable Path forRead(int position, Step step) {
    Fork fork = forkAt(position);
    return fork == null ? null : fork.reads.get(step.read());
  }

  /** Returns the path that leaves at a position with a step's outcome, or null if there is none. */
  @Nullable Path forOutcome(int position, Step step) {
    Fork fork = forkAt(position);
    if (fork != null) {
      for (Path other : fork.outcomes) {
        if (other.steps[0].outcome.equals(step.outcome)) {
          return other;
        }
      }
    }
    return null;
  }

  void link(Path child) {
    Fork fork = forkAt(child.start);
    if (fork == null) {
      fork = new Fork();
      @Nullable Fork[] all = Arrays.copyOf(forks, steps.length);
      all[child.start] = fork;
      forks = all;
    }
    if (steps[child.start].isSameRead(child.steps[0])) {
      fork.outcomes = ObjectArrays.concat(child, fork.outcomes);
    } else {
      fork.reads.put(child.steps[0].read(), child);
      fork.hasOtherReads = true;
    }
  }

  void unlink(Path child) {
    Fork fork = requireNonNull(forkAt(child.start));
    fork.outcomes = Arrays.stream(fork.outcomes).filter(each -> each != child).toArray(Path[]::new);
    fork.reads.remove(child.steps[0].read(), child);
    fork.hasOtherReads = !fork.reads.isEmpty();
  }
}
