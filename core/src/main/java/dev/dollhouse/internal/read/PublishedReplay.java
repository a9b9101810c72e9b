package dev.dollhouse.internal.read;

import static dev.dollhouse.internal.key.Log.log;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import dev.dollhouse.internal.purge.Stamp;
import dev.dollhouse.internal.read.PublishedReads.Call;
import dev.dollhouse.internal.read.PublishedReads.Choice;
import dev.dollhouse.internal.read.PublishedReads.EntryCall;
import dev.dollhouse.internal.read.PublishedReads.Item;
import dev.dollhouse.internal.read.PublishedReads.Way;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Repeats a block's reads along the ways that other nodes have published, under the same rules as a
 * {@link Replay}. A way that it follows to the end is added to this node's tree, just as if the
 * block had been rendered here. It is slow, but a node needs it only once for each way.
 */
public final class PublishedReplay {
  private final Replay replay;
  private final Trace trace;
  private final Fingerprint fingerprint;
  private final ReadTree tree;
  private final PublishedReads published;
  private final Host host;

  /** The ways that the request has agreed with so far. */
  private final List<Way> ways;

  /**
   * For each call that followed a hidden test, whether the entry that allowed the call is still
   * valid.
   */
  private final List<BooleanSupplier> entries = new ArrayList<>(0);

  /** What this class needs of the node, beyond a {@link Replay.Host}. */
  public interface Host {
    Members members();

    /** Tells whether the block repeats more than inputs. A guest page does not. */
    boolean repeatsCalls();

    /** Returns a test of whether an entry may still be served. */
    BooleanSupplier stillHolds(Stamp stamp, long keepUntil);
  }

  /**
   * The replay must have been cleared, and its key marked. The reads are added to that replay's
   * trace.
   */
  public PublishedReplay(Replay replay, ReadTree tree, PublishedReads published, Host host) {
    this.replay = replay;
    this.trace = replay.trace();
    this.fingerprint = new Fingerprint(trace, replay.key);
    this.tree = tree;
    this.published = published;
    this.host = host;
    this.ways = new ArrayList<>(published.ways);
  }

  /**
   * Follows the request as far as any way leads. The parameters are those of {@link Replay#run}.
   */
  public void run(PendingResults pending, boolean mayCall) {
    fingerprint.restart(tree.seed);
    boolean steered = false;
    for (int at = 0; !ways.isEmpty(); at++) {
      Step read = nextRead(at);
      if (read == null) {
        break;
      } else if (read.kind == Operation.Kind.CODE) {
        if (!mayCall || (steered && !allowsCall(at, read))) {
          break;
        }
        replay.beforeCall();
      }
      Object result = replay.tryToRead(read, pending);
      Step step = result instanceof Trace.Failure ? null : byOutcome(at, read, result);
      if (!replay.accept(requireNonNullElse(step, read), result, true) || step == null) {
        break;
      } else if (step.shortcut == Step.Shortcut.END) {
        List<BooleanSupplier> needed = List.copyOf(entries);
        tree.learn(
            trace,
            tree.digestOf(trace),
            replay.key,
            () -> needed.stream().allMatch(BooleanSupplier::getAsBoolean));
        break;
      }
      steered |= step.steers;
    }
    replay.forget();
  }

  /** Chooses the read at a position. Returns null if this node cannot make it. */
  private @Nullable Step nextRead(int at) {
    long oldest = ways.get(0).steps().get(at).readHash();
    boolean differ = ways.stream().anyMatch(way -> way.steps().get(at).readHash() != oldest);
    long chosen = differ ? requireNonNullElse(choice(at), oldest) : oldest;
    ways.removeIf(way -> way.steps().get(at).readHash() != chosen);
    if (ways.isEmpty()) {
      return null;
    }
    PublishedStep step = ways.get(0).steps().get(at);
    int[] arguments = Ints.toArray(step.arguments());
    Object target = arguments.length == 0 ? null : trace.back(arguments[0]);
    try {
      Operation operation =
          published.operationOf(step, new Portable.Place(replay.host, host.members(), target));
      return host.repeatsCalls() || arguments.length == 0 || operation instanceof Marker
          ? new Step(operation, arguments, Keying.NONE, false, Outcome.ANY)
          : null;
    } catch (RuntimeException | LinkageError e) {
      log.debug("This node cannot make a read that another has published, so it renders.", e);
      return null;
    }
  }

  /**
   * Returns the hash of the read that came next in a render with the same steering values, or null
   * if none is known.
   */
  private @Nullable Long choice(int at) {
    for (long id : List.of(fingerprint.ofKey(at), fingerprint.ofSteering(at))) {
      if (published.get(id) instanceof Choice choice) {
        return choice.readHash();
      }
    }
    Step own = tree.choice(fingerprint, at);
    return own == null ? null : own.readTextHash();
  }

  private boolean allowsCall(int at, Step read) {
    Item item = published.get(fingerprint.ofCall(at, read));
    if (!(item instanceof EntryCall call)) {
      return item instanceof Call;
    }
    BooleanSupplier entry =
        host.stillHolds(new Stamp(call.position(), call.tags(), Stamp.LONG_AGO), call.until());
    entries.add(entry);
    return entry.getAsBoolean();
  }

  /** Keeps the ways that got this result's outcome, and returns their step, or null if none did. */
  private @Nullable Step byOutcome(int at, Step read, @Nullable Object result) {
    Set<PublishedStep> tried = new HashSet<>();
    PublishedStep best = null;
    Step found = null;
    // As in the tree, the newest way wins, except that the outcome SAME wins over any other.
    for (Way way : Lists.reverse(ways)) {
      PublishedStep each = way.steps().get(at);
      Step step = tried.add(each) ? each.bind(read, result, trace, replay.host::isUnloaded) : null;
      if (step != null && (found == null || (isSame(step) && !isSame(found)))) {
        best = each;
        found = step;
      }
    }
    PublishedStep kept = best;
    ways.removeIf(way -> !way.steps().get(at).equals(kept));
    return found;
  }

  private static boolean isSame(Step step) {
    return step.outcome.kind() == Outcome.Kind.SAME;
  }
}
