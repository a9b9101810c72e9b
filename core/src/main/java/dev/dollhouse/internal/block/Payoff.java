package dev.dollhouse.internal.block;

import dev.dollhouse.internal.finding.FindingKind;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Turns caching off for a block that costs more than it saves: one that hardly ever hits, or whose
 * hits are slower than its renders. Thread-safe.
 *
 * <p>The block <em>steps aside</em> for a <em>rest</em> of one minute, and is then judged again.
 * Each further rest in a row is twice as long, up to 16 minutes. A guest page never steps aside.
 */
final class Payoff {
  /** How many requests with a miss it takes to judge a block. */
  static final int REQUESTS = 5000;

  /** How many such requests it takes after a rest, or if they have had {@link #MANY_MISSES}. */
  static final int FEW_REQUESTS = 200;

  /**
   * How many slow hits in a row it takes, so that a pause of the JVM or the machine is not enough.
   */
  static final int SLOW_HITS = 200;

  static final Duration FIRST_REST = Duration.ofMinutes(1);

  private static final int MANY_MISSES = 50_000;
  private static final int MAX_DOUBLINGS = 4;

  /**
   * A hit makes up for at least this many misses, however quick the render is. So a block with 1%
   * hits never steps aside for its misses.
   */
  private static final int MISSES_PER_HIT = 100;

  /** About what a miss adds to a render. */
  private static final long MISS_NANOS = 10_000;

  private static final long MAX_CREDIT = 1_000_000;

  /** A quicker hit costs little, and cannot be timed reliably. */
  private static final long SLOW_NANOS = 100_000;

  private final Block block;

  /** When its rest ends, or zero if it is caching. */
  private volatile long asideUntil;

  private volatile int slowHits;

  /** How often in a row it has stepped aside. */
  private int rests;

  /** How many more misses its earlier hits make up for. */
  private long credit;

  private long hitsBefore;
  private long misses;
  private int requests;
  private @Nullable KeyDiagnosis diagnosis;

  Payoff(Block block) {
    this.block = block;
  }

  boolean isAside() {
    long until = asideUntil;
    if (until == 0) {
      return false;
    }
    long left = until - block.engine.now();
    // More than the longest rest is left only if the clock was set back.
    if (left > 0 && left <= FIRST_REST.toMillis() << MAX_DOUBLINGS) {
      return true;
    }
    asideUntil = 0;
    return false;
  }

  /** Tells whether its last timed hit was slow, so that the next should be timed too. */
  boolean isInDoubt() {
    return slowHits > 0;
  }

  /**
   * Hears of a finished render. The request state must be muted.
   *
   * @param keyed whether it could have been stored
   */
  void missed(BlockRender render, boolean keyed) {
    if (block.spec.isPage() || render.checked != null || asideUntil != 0) {
      return;
    }
    KeyDiagnosis sampled = countMiss(render.state.noted().add(this));
    if (sampled != null && sampled.add(keyed ? render.parts() : List.of())) {
      stepAside("hardly ever hits", sampled.cause(), sampled.fix());
    }
  }

  /**
   * Counts a miss. If the block is about to step aside, returns the diagnosis that samples its next
   * keys, and else null.
   */
  private synchronized @Nullable KeyDiagnosis countMiss(boolean firstOfRequest) {
    misses++;
    if (!firstOfRequest) {
      return null;
    }
    requests++;
    if (requests < FEW_REQUESTS || (rests == 0 && requests < REQUESTS && misses < MANY_MISSES)) {
      return null;
    }
    long hits = Math.min(block.stats.hits() - hitsBefore, MAX_CREDIT);
    long left =
        credit + hits * Math.max(MISSES_PER_HIT, block.stats.renderNanos() / MISS_NANOS) - misses;
    if (left >= 0) {
      rests = 0;
      startOver(Math.min(left, MAX_CREDIT));
    } else if (diagnosis == null) {
      diagnosis = new KeyDiagnosis();
    }
    return diagnosis;
  }

  /**
   * Hears how long the cache's own work for a hit took.
   *
   * @param slowest names the part of the key that takes longest
   */
  void hit(long nanos, Supplier<String> slowest) {
    long render = block.stats.renderNanos();
    // Dev mode slows hits down, and has a finding of its own for this.
    if (nanos < SLOW_NANOS
        || render == 0
        || nanos < 2 * render
        || block.spec.isPage()
        || block.engine.inspector != null) {
      if (slowHits != 0) {
        slowHits = 0;
      }
    } else if (countSlowHit()) {
      stepAside(
          "takes longer to look up than to render",
          "The slowest part of its key is " + slowest.get(),
          "Key it by an id and a version instead of much content, if the version changes whenever that content does. Or stop caching it.");
    }
  }

  @SuppressWarnings("NonAtomicVolatileUpdate") // A race with a quick hit only costs one count.
  private synchronized boolean countSlowHit() {
    return ++slowHits >= SLOW_HITS;
  }

  private void stepAside(String problem, String cause, String fix) {
    synchronized (this) {
      if (asideUntil != 0) {
        return;
      }
      asideUntil = block.engine.now() + (FIRST_REST.toMillis() << rests);
      rests = Math.min(rests + 1, MAX_DOUBLINGS);
      startOver(0);
    }
    block.advise(
        FindingKind.NOT_WORTH_IT,
        Payoff.class,
        problem + ", so it steps aside and is tried again later. " + cause,
        fix);
  }

  private void startOver(long newCredit) {
    credit = newCredit;
    hitsBefore = block.stats.hits();
    misses = 0;
    requests = 0;
    slowHits = 0;
    diagnosis = null;
  }
}
