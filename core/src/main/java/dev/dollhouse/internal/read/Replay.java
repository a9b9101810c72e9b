package dev.dollhouse.internal.read;

import static java.util.Objects.requireNonNull;

import dev.dollhouse.internal.key.KeyBuilder;
import dev.dollhouse.internal.read.Operation.Kind;
import dev.dollhouse.internal.read.Step.Shortcut;
import dev.dollhouse.internal.store.Input;
import java.lang.invoke.MethodHandle;
import java.util.ArrayList;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Repeats a block's reads along its {@link ReadTree}, and adds their results to a key. One instance
 * serves many lookups in turn, such as those of a loop's items. Not thread-safe.
 *
 * <p>This is the hot path of a hit, so {@link #run} has three shortcuts before its general case:
 * {@link #runLikeLast} for a loop over models, {@link #readCompiled} for a much-used path, and
 * {@link #readPlain} for reads without a fork or a call.
 */
@SuppressWarnings("ReferenceEquality") // Equal steps are one object.
public final class Replay {
  /** What a replay needs of the request. */
  public interface Host extends Source {
    /** Tells whether a Hibernate proxy or collection counts as not loaded. */
    boolean isUnloaded(Object lazy);

    /** Tells whether an input has a different value for each item of a loop. */
    boolean isOfItem(Input input);

    /** Runs the application's code for the step that is about to be added to the trace. */
    @Nullable Object call(Step step, @Nullable Object[] arguments) throws Exception;
  }

  final Host host;
  private final Predicate<Object> unloaded;
  final KeyBuilder key;
  private final Trace trace = new Trace();
  private final Fingerprint fingerprint;

  final SharedReads shared;

  private boolean ranCode;

  /**
   * The last item's path, if the only values in it that depend on the item are a model's id and
   * version. Else null.
   */
  private @Nullable Path modelPath;

  /** Whether a value that may steer the template has been read. It may guard any later call. */
  private boolean steered;

  public Replay(Host host, KeyBuilder key) {
    this.host = host;
    this.unloaded = host::isUnloaded;
    this.key = key;
    this.shared = new SharedReads(host, key);
    this.fingerprint = new Fingerprint(trace, key);
  }

  /** Returns the reads that the last replay made. */
  public Trace trace() {
    return trace;
  }

  public boolean ranCode() {
    return ranCode;
  }

  /**
   * Starts an empty trace. What is the same for every item of a loop is kept for the next replay.
   */
  public void clear() {
    ranCode = false;
    trace.clear();
  }

  /** Makes the next replay read everything anew. */
  public void forget() {
    shared.clear();
    modelPath = null;
  }

  /**
   * Repeats the reads, and tells whether they reached the end of a path, which completes the key.
   * Call {@link #clear} and mark the key first.
   *
   * @param pending results that the request has already
   * @param mayCall false to stop before any of the application's code
   */
  public boolean run(ReadTree tree, @Nullable PendingResults pending, boolean mayCall, long now) {
    if (modelPath != null && pending == null && runLikeLast(modelPath)) {
      return true;
    }
    modelPath = null;
    fingerprint.restart(tree.seed);
    steered = false;
    Path path = first(tree);
    int index = 0;
    while (path != null) {
      if (pending == null) {
        index = readCompiled(tree.compiled(path, trace.size() - index), index);
        index = index < 0 ? index : readPlain(path, index);
      }
      if (index < 0) {
        return false;
      }
      Path.Fork fork = path.forkAt(index);
      Path other =
          fork != null && fork.hasOtherReads ? tree.choose(fork, fingerprint, trace.size()) : null;
      if (other != null) {
        path = other;
        index = 0;
        fork = path.forkAt(0);
      }
      Step step = path.steps[index];
      if (step.shortcut == Shortcut.END) {
        key.addKey(path.digest);
        tree.cache.used(path, now);
        modelPath =
            path.parent == tree.root && !tree.startsDiffer && readsOnlyModel(path) ? path : null;
        return true;
      } else if (step.kind == Kind.CODE && !(mayCall && startCall(tree, step))) {
        return false;
      }
      Object result = tryToRead(step, pending);
      other =
          fork == null || result instanceof Trace.Failure ? null : byOutcome(fork, step, result);
      if (other != null) {
        path = other;
        index = 0;
        step = other.steps[0];
      }
      if (!accept(step, result, other != null)) {
        return false;
      }
      index++;
    }
    return false;
  }

  /**
   * Makes the compiled reads that start at an index. Returns the index of the next step, or -1 if a
   * result has no key.
   */
  private int readCompiled(@Nullable CompiledPath path, int from) {
    int index = from;
    for (CompiledSteps run; path != null && (run = path.at(index)) != null; ) {
      int start = trace.size();
      @Nullable Object[] results = trace.reserve(run.steps.length);
      boolean matched = run.read(results, this);
      trace.moveTo(start);
      if (!matched) {
        break;
      }
      trace.addAll(run.steps);
      steered |= run.steers;
      for (int i : run.keyed) {
        if (!tryToKey(run.steps[i].keying, results[start + i])) {
          return -1;
        }
      }
      index += run.steps.length;
    }
    return index;
  }

  private boolean tryToKey(Keying keying, @Nullable Object result) {
    try {
      return addToKey(keying, result);
    } catch (RuntimeException e) {
      // A model's own id or version has failed. The render reports that.
      return false;
    }
  }

  /** Makes a read for {@link CompiledSteps}, which have put all earlier results in the trace. */
  @Nullable Object readAt(Step step, int position) throws Exception {
    trace.moveTo(position);
    return read(step, null);
  }

  /** Like {@link #readAt}, for testing a result. */
  boolean matchesAt(Step step, @Nullable Object result, int position) {
    trace.moveTo(position);
    return matches(step, result);
  }

  /**
   * Makes the reads that run no code, up to a fork. Nearly all are such, so they have a loop of
   * their own. Returns the index of the next step, or -1 if an outcome was not the expected one.
   */
  private int readPlain(Path path, int from) {
    Step[] steps = path.steps;
    Path.@Nullable Fork[] forks = path.forks;
    int index = from;
    try {
      for (; index >= forks.length || forks[index] == null; index++) {
        Step step = steps[index];
        MethodHandle getter = step.getter;
        Object result;
        if (getter != null) {
          result = Member.invoke(getter, trace.back(step.target));
        } else if (step.shortcut == Shortcut.ROOT) {
          result = shared.root(step);
        } else if (step.shortcut == Shortcut.END || step.kind == Kind.CODE) {
          break;
        } else {
          result = read(step, null);
        }
        if (!accept(step, result, false)) {
          return -1;
        }
      }
    } catch (Exception e) {
      trace.add(steps[index], new Trace.Failure(e));
      return -1;
    }
    return index;
  }

  private boolean readsOnlyModel(Path path) {
    Step[] steps = path.steps;
    if (steps[0].keying != Keying.MODEL
        || steps[0].expectedClass == null
        || path.forks.length > 0
        || !isOfItem(steps[0])) {
      return false;
    }
    for (int i = 1; i < steps.length - 1; i++) {
      Step step = steps[i];
      boolean same =
          switch (step.shortcut) {
            case ROOT -> !isOfItem(step);
            case AGAIN -> step.target != i;
            default -> step.shortcut == Shortcut.NOTHING;
          };
      if (!same) {
        return false;
      }
    }
    return key.keepAfterFirst();
  }

  private boolean isOfItem(Step step) {
    return step.operation instanceof InputRead read && host.isOfItem(read.input());
  }

  /** Keys a model by putting its id and version in the place of the last one's. */
  private boolean runLikeLast(Path path) {
    Step first = path.steps[0];
    Object item = host.read(((InputRead) first.operation).input());
    if (item == null || item.getClass() != first.expectedClass || !key.replaceFirst(item)) {
      return false;
    }
    trace.restore(item, path.steps.length - 1);
    return true;
  }

  /**
   * Prepares for a call of the application's code. Returns false if the template might not make it:
   * a steering value has been read, and no render with that value is known to have made the call.
   */
  private boolean startCall(ReadTree tree, Step step) {
    if (steered && !tree.allowsCall(fingerprint, trace.size(), step)) {
      return false;
    }
    beforeCall();
    return true;
  }

  void beforeCall() {
    ranCode = true;
    shared.forgetInputs();
  }

  /**
   * Returns a read's result, or a {@link Trace.Failure} if it throws. The lookup then misses, and
   * the render reports the error at its place in the template.
   */
  @Nullable Object tryToRead(Step step, @Nullable PendingResults pending) {
    try {
      return read(step, pending);
    } catch (Exception e) {
      return new Trace.Failure(e);
    }
  }

  /** Adds a result to the trace and the key, and tells whether the path goes on. */
  boolean accept(Step step, @Nullable Object result, boolean matched) {
    boolean known = matched || matches(step, result);
    trace.add(step, result);
    steered |= step.steers;
    return known && addToKey(step.keying, result);
  }

  private boolean matches(Step step, @Nullable Object result) {
    Class<?> expected = step.expectedClass;
    return expected != null
        ? result != null && result.getClass() == expected
        : !(result instanceof Trace.Failure)
            && (step.outcome == Outcome.ANY || step.outcome.matches(result, trace, unloaded));
  }

  private boolean addToKey(Keying keying, @Nullable Object result) {
    if (keying == Keying.CONSTANT) {
      return key.addConstant(result);
    }
    return keying == Keying.COLUMN
        ? key.addColumn(result)
        : keying == Keying.NONE || keying.add(key, result);
  }

  private @Nullable Path first(ReadTree tree) {
    Path.Fork fork = tree.startsDiffer ? tree.root.forkAt(0) : null;
    Path chosen = fork == null ? null : tree.choose(fork, fingerprint, 0);
    return chosen != null ? chosen : tree.first;
  }

  /** Returns the path that leaves with this result, or null if the step's own is to be tried. */
  private @Nullable Path byOutcome(Path.Fork fork, Step own, @Nullable Object result) {
    Path found = null;
    for (Path other : fork.outcomes) {
      Outcome outcome = other.steps[0].outcome;
      if (outcome.matches(result, trace, unloaded)) {
        if (outcome.kind() == Outcome.Kind.SAME) {
          return other;
        }
        found = found != null ? found : other;
      }
    }
    return own.outcome.kind() == Outcome.Kind.SAME && own.outcome.matches(result, trace, unloaded)
        ? null
        : found;
  }

  private @Nullable Object read(Step step, @Nullable PendingResults pending) throws Exception {
    if (step.shortcut == Shortcut.ROOT) {
      return shared.root(step);
    } else if (step.shortcut == Shortcut.NOTHING) {
      return null;
    } else if (step.shortcut == Shortcut.AGAIN) {
      return trace.back(step.target);
    } else if (pending == null && step.shortcut == Shortcut.GETTER) {
      return Member.invoke(requireNonNull(step.getter), trace.back(step.target));
    } else if (pending == null && step.shortcut == Shortcut.ELEMENT) {
      return listAt(step).get(((Element) step.operation).index());
    } else if (step.shortcut == Shortcut.SIZE) {
      return listAt(step).size();
    }
    if (pending == null && step.kind == Kind.STATE && step.arguments.length == 1) {
      return shared.ofOne(step, trace.back(step.target));
    }
    @Nullable Object[] arguments = trace.argumentsOf(step, trace.size());
    Object result = pending == null ? PendingResults.NONE : pending.take(step.operation, arguments);
    if (result != PendingResults.NONE) {
      return result;
    }
    return step.kind == Kind.CODE
        ? host.call(step, arguments)
        : step.operation.apply(host, arguments);
  }

  /**
   * Returns the list that a step reads from. A loop's items are always in an {@code ArrayList}, and
   * a cast to a class is quicker than one to an interface.
   */
  @SuppressWarnings("NonApiType")
  private ArrayList<?> listAt(Step step) {
    return (ArrayList<?>) requireNonNull(trace.back(step.target));
  }
}
