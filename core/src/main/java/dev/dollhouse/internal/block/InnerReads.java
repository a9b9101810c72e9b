package dev.dollhouse.internal.block;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.dollhouse.internal.read.Constant;
import dev.dollhouse.internal.read.InputRead;
import dev.dollhouse.internal.read.Keying;
import dev.dollhouse.internal.read.Marker;
import dev.dollhouse.internal.read.Operation;
import dev.dollhouse.internal.read.Outcome;
import dev.dollhouse.internal.read.Result;
import dev.dollhouse.internal.read.Result.Origin;
import dev.dollhouse.internal.read.Step;
import dev.dollhouse.internal.read.Trace;
import dev.dollhouse.internal.store.Input;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Hands the reads of a block to the render around it, as if that had made them. The outer render
 * applies its own rules, so it may skip what the inner block repeats. One that cannot repeat them
 * at all, such as a page, keeps only the inputs.
 */
final class InnerReads {
  private final RenderRecorder outer;
  private final ReadRecorder reads;
  private final Scope inner;
  private final boolean repeats;

  InnerReads(RenderRecorder outer, Scope inner) {
    this.outer = outer;
    this.reads = outer.reads();
    this.inner = inner;
    this.repeats = outer.canRepeatReadsOf(inner);
  }

  void take(List<Input> declared, Trace trace) {
    inner.enter();
    try {
      declared.forEach(this::saw);
      Result[] results = new Result[trace.size()];
      for (int position = 0; position < results.length; position++) {
        Step step = trace.step(position);
        Result result = take(step, position, trace.result(position), results);
        results[position] = result;
        if (result.origin().isHidden() ? repeats : step.outcome().kind() == Outcome.Kind.VALUE) {
          reads.testPresence(result);
        }
        if (step.keying() == Keying.NAMED) {
          reads.named(result);
        } else if ((step.keying() != Keying.NONE && !isOwnerId(step, result)) || step.steers()) {
          reads.key(result, step.steers());
        }
      }
    } finally {
      inner.leave();
    }
  }

  /**
   * Tells whether a step keys an entity's id only because one of its columns was used. The outer
   * render adds that id itself when it keys the column.
   */
  private boolean isOwnerId(Step step, Result result) {
    return step.keying() == Keying.MODEL && !reads.isModel(result);
  }

  private Result take(Step step, int position, @Nullable Object value, Result[] results) {
    Operation operation = step.operation();
    if (operation instanceof InputRead read) {
      return read.whole() ? saw(read.input()) : variable(read.input(), value);
    } else if (operation instanceof OpaqueCode code) {
      if (!outer.isInRepeatedCall()) {
        reads.ran(code);
      }
      return Result.NONE;
    } else if (!repeats) {
      if (operation.kind() == Operation.Kind.CODE || operation.kind() == Operation.Kind.FIXED) {
        outer.ranUnseenCode();
      }
      return Result.NONE;
    }
    Result[] arguments = new Result[step.argumentCount()];
    Arrays.setAll(arguments, number -> results[step.argument(number, position)]);
    if (operation instanceof Constant) {
      return Result.constant(value);
    } else if (operation == Marker.HIDDEN_TEST) {
      reads.testPresence(Result.hidden(null, Origin.SKIPPED));
    } else if (operation == Marker.SHARE) {
      reads.share(arguments[0]);
    }
    if (operation instanceof Marker) {
      return arguments.length == 0 ? Result.NONE : arguments[0];
    }
    return reads.adopt(operation, arguments, value);
  }

  @CanIgnoreReturnValue
  private Result saw(Input input) {
    Input handed = handed(input);
    if (handed != null && !Narrowing.isOne(handed)) {
      if (handed.kind() == Input.Kind.VIEW && outer.scope().local(handed) != null) {
        reads.whole(requireNonNull(outer.scope().local(handed)));
      } else {
        outer.saw(handed);
      }
    }
    return Result.NONE;
  }

  private Result variable(Input input, @Nullable Object value) {
    Input handed = handed(input);
    if (handed == null || (inner.isOfItem(input) && outer.scope().local(handed) == null)) {
      return Result.hidden(value, Origin.SKIPPED);
    } else if (repeats) {
      return reads.variable(handed, value);
    }
    outer.read(handed, value);
    return Result.NONE;
  }

  private @Nullable Input handed(Input input) {
    outer.scope().innerBlockRead(input);
    return input.kind().isOfView() ? outer.scope().adopt(inner, input) : input;
  }
}
