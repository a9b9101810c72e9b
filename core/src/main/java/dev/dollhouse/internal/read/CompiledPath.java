package dev.dollhouse.internal.read;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The compiled form of a much-used {@link Path}: one {@link CompiledSteps} for each run of steps
 * that has no fork and no call of the application's code. Immutable.
 */
final class CompiledPath {
  /**
   * How many walks of a path it takes to compile it. A method handle is slower than the plain loop
   * until the JIT compiler has seen some thousand calls.
   */
  static final int BUSY = 20_000;

  private static final int MIN_STEPS = 4;

  /** The JIT compiler stops inlining in a method that has grown too large. */
  private static final int MAX_STEPS = 32;

  /**
   * The forks that the path had when it was compiled. A new fork may fall inside a compiled run, so
   * it makes this object out of date.
   */
  final Path.@Nullable Fork[] forks;

  private final @Nullable CompiledSteps[] byFirstStep;

  /**
   * Compiles a path.
   *
   * @param position where in a trace the path starts
   */
  CompiledPath(Path path, int position) {
    this.forks = path.forks;
    this.byFirstStep = new CompiledSteps[path.steps.length];
    // A replay enters a branch by making the branch's first read at the fork, so that step is not
    // compiled.
    int from = requireNonNull(path.parent).parent == null ? 0 : 1;
    for (int to = from; to < path.steps.length; to++) {
      Step step = path.steps[to];
      boolean stops =
          (to < forks.length && forks[to] != null)
              || step.kind == Operation.Kind.CODE
              || step.shortcut == Step.Shortcut.END;
      if (stops || to - from == MAX_STEPS) {
        if (to - from >= MIN_STEPS) {
          byFirstStep[from] =
              new CompiledSteps(Arrays.copyOfRange(path.steps, from, to), position + from);
        }
        from = stops ? to + 1 : to;
      }
    }
  }

  /** Returns the steps that start at an index of the path, or null if none do. */
  @Nullable CompiledSteps at(int index) {
    return byFirstStep[index];
  }
}
