package dev.dollhouse.internal.read;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Longs;
import dev.dollhouse.internal.key.Key;
import dev.dollhouse.internal.key.KeyBuilder;
import dev.dollhouse.internal.store.Share;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * All the sequences of reads that one block's renders have made on this node. Thread-safe.
 *
 * <p>Suppose that a body shows {@code p.salePrice} if {@code p.onSale}, and else {@code p.price}.
 * Each render is a {@link Path} of steps. Both paths start with {@code p} and {@code p.onSale}, and
 * fork on that read's {@link Outcome}. A {@link Replay} follows the outcomes, and so makes just the
 * reads that the template would.
 *
 * <p>The key is a digest of the whole path, and the values read on it. Two renders with one key
 * have read the same things and got the same results. So a tree that is incomplete or out of date
 * can cause a miss but never a wrong hit, and nodes need not agree on their trees.
 *
 * <p>Outcomes do not explain every fork: a template may switch on a text, or test a value that a
 * lookup does not read. The recorder marks the values behind such a test as <em>steering</em>.
 * Under a {@link Fingerprint} of those values, the tree remembers two things:
 *
 * <ul>
 *   <li>which read came next, where paths go on with different reads. If that is not known, a
 *       replay tries the oldest path;
 *   <li>that a render went on to call the application's code. If that is not known, a replay stops,
 *       so it never makes a call that the template would not make.
 * </ul>
 */
public final class ReadTree {
  /**
   * The most steps that one block may ever compile, which bounds the JIT compiler's code for it.
   */
  private static final int MAX_COMPILED_STEPS = 2000;

  final ReadCache cache;
  final Share share;

  /** Starts every fingerprint. No visitor knows it, so none can choose values that collide. */
  final long seed;

  private final String block;

  /**
   * The parent of all paths. It has no read of its own, so that the first real path can be evicted
   * like any other.
   */
  final Path root = new Path(new Step[] {Step.of(Marker.START)}, Key.EMPTY, null, 0);

  /** The path that a replay starts on, unless a remembered choice names another. */
  volatile @Nullable Path first;

  /** Whether its paths have begun with different reads. */
  volatile boolean startsDiffer;

  private volatile int additions;
  private final AtomicInteger compiledSteps = new AtomicInteger();

  /**
   * Makes an empty tree.
   *
   * @param block the block's id
   */
  public ReadTree(ReadCache cache, Key block, Share share) {
    this.share = share;
    this.cache = cache;
    this.block = block.toString();
    this.seed = Longs.fromByteArray(block.strongHash());
  }

  /**
   * Returns a path's compiled steps, or null if it is not busy enough to have any.
   *
   * @param position where in a trace the path starts
   */
  @SuppressWarnings("ReferenceEquality")
  @Nullable CompiledPath compiled(Path path, int position) {
    CompiledPath compiled = path.compiled;
    if (compiled != null && compiled.forks == path.forks) {
      return compiled;
    } else if (compiledSteps.get() < MAX_COMPILED_STEPS && ++path.walks >= CompiledPath.BUSY) {
      path.walks = 0;
      if (compiledSteps.addAndGet(path.steps.length) <= MAX_COMPILED_STEPS) {
        path.compiled = new CompiledPath(path, position);
      }
    }
    return null;
  }

  /** Returns how many paths it has learned. */
  public int additions() {
    return additions;
  }

  /**
   * Returns the digest of a finished render's steps, which ends its key. As a side effect it
   * replaces steps in the trace with the tree's equal ones, which have their hashes cached.
   */
  public Key digestOf(Trace trace) {
    var place = new Place();
    while (place.position < trace.size() && place.follow(trace.step(place.position))) {
      trace.set(place.position, place.path.steps[place.index], trace.result(place.position));
      place.advance();
    }
    if (place.position == trace.size()) {
      return place.path.digest;
    }
    List<String> texts = new ArrayList<>(List.of(block));
    for (int i = 0; i < trace.size(); i++) {
      texts.add(trace.step(i).toString());
    }
    return Key.digestOf(texts);
  }

  /**
   * Learns from a finished render.
   *
   * @param key the render's key, marked where the results of its reads start
   * @param entryHolds tells whether the render's entry may still be served
   */
  public void learn(Trace trace, Key digest, KeyBuilder key, BooleanSupplier entryHolds) {
    Map<Integer, Step> choices = new TreeMap<>();
    add(trace, digest, choices);
    var fingerprint = new Fingerprint(trace, key);
    fingerprint.restart(seed);
    boolean steered = false;
    for (int i = 0; i < trace.size(); i++) {
      Step step = trace.step(i);
      Step choice = choices.isEmpty() ? null : choices.get(i);
      if (choice != null) {
        cache.choose(this, fingerprint.ofKey(i), choice);
        cache.choose(this, fingerprint.ofSteering(i), choice);
      }
      if (steered && step.kind == Operation.Kind.CODE) {
        // A hidden test may come out differently later, so its result is trusted only while the
        // render's entry is valid.
        BooleanSupplier allowed = fingerprint.hasHiddenTest() ? entryHolds : () -> true;
        cache.choose(this, fingerprint.ofCall(i, step), allowed);
      }
      steered |= step.steers;
    }
  }

  /** Tells whether a render that was steered in the same way made this call. */
  boolean allowsCall(Fingerprint fingerprint, int position, Step step) {
    return cache.choice(fingerprint.ofCall(position, step)) instanceof BooleanSupplier allowed
        && allowed.getAsBoolean();
  }

  /** Returns the path that leaves at a fork with another read, or null to stay on this one. */
  @Nullable Path choose(Path.Fork fork, Fingerprint fingerprint, int position) {
    Step read = choice(fingerprint, position);
    return read == null ? null : fork.reads.get(read);
  }

  /** Returns the read that came next for a render that was steered in the same way, if any was. */
  @Nullable Step choice(Fingerprint fingerprint, int position) {
    Object choice = cache.choice(fingerprint.ofKey(position));
    choice = choice != null ? choice : cache.choice(fingerprint.ofSteering(position));
    return choice instanceof Step read ? read : null;
  }

  /**
   * Adds the new part of a trace as a path. Fills {@code choices} with the trace's read at each
   * position where paths make different reads.
   */
  private void add(Trace trace, Key digest, Map<Integer, Step> choices) {
    Path added = null;
    int bytes = 0;
    synchronized (this) {
      var place = new Place();
      for (; place.position < trace.size() && added == null; place.advance()) {
        Step step = trace.step(place.position);
        Path before = place.path;
        int index = place.index;
        if (!place.follow(step)) {
          Step[] steps = new Step[trace.size() - place.position];
          Arrays.setAll(steps, i -> trace.step(place.position + i));
          bytes = cache.intern(steps);
          added = new Path(steps, digest, place.path, place.index);
          place.path.link(added);
          additions++;
        }
        Path.Fork fork = before.forkAt(index);
        if (fork != null && !fork.reads.isEmpty()) {
          if (before == root) {
            first = first != null ? first : fork.reads.get(step.read());
            startsDiffer = fork.reads.size() > 1;
          }
          if (before != root || fork.reads.size() > 1) {
            choices.put(place.position, step.read());
          }
        }
      }
    }
    if (added != null) {
      cache.add(this, added, bytes);
    }
  }

  synchronized void remove(Path path) {
    requireNonNull(path.parent).unlink(path);
    first = first == path ? null : first;
  }

  /** A position in a trace, and where in the tree that is. */
  private final class Place {
    Path path = root;
    int index;
    int position;

    /**
     * Moves to the path that has the step at this position. If there is none, it returns false and
     * stays where a new path would branch off.
     */
    boolean follow(Step step) {
      if (!path.steps[index].isSameRead(step)) {
        Path other = path.forRead(index, step);
        if (other == null) {
          return false;
        }
        path = other;
        index = 0;
      }
      // The same outcome may have been keyed in another way, as after an edit. The latest counts.
      Path other = path.forOutcome(index, step);
      if (other == null) {
        return path.steps[index].equals(step);
      } else if (!other.steps[0].equals(step)) {
        return false;
      }
      path = other;
      index = 0;
      return true;
    }

    void advance() {
      index++;
      position++;
    }
  }
}
