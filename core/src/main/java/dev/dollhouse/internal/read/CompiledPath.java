package dev.dollhouse.internal.read;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The {@link CompiledSteps} of a busy {@link Path}, between its forks and its calls. Immutable. */
final class CompiledPath {
  /**
   * A method handle is slower than the loop until the JIT compiler has seen some thousand calls.
   */
  static final int BUSY = 20_000;

  private static final int MIN_STEPS = 4;

  /** The JIT compiler stops inlining in a method that has grown too large. */
  private static final int MAX_STEPS = 32;

  /** The path's forks at the time. A new one may fall among the compiled steps. */
  final Path.@Nullable Fork[] forks;

  private final @Nullable CompiledSteps[] byFirstStep;

  /** Takes the position in a trace at which the path starts. */
  CompiledPath(Path path, int position) {
    this.forks = path.forks;
    this.byFirstStep = new CompiledSteps[path.steps.length];
    // A path that leaves another is entered by making its first read, to see if that is the way.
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
