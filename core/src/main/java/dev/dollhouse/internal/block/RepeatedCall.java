package dev.dollhouse.internal.block;

import dev.dollhouse.internal.read.Operation;
import dev.dollhouse.internal.store.Input;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * What the application's code did during a call that a hit makes again. None of that matters to a
 * block that repeats the call. It is kept for a render that turns out to skip the call: a page
 * around the block, a block that ignores the bean, or one whose own variable or token the code has
 * read.
 */
final class RepeatedCall {
  private final List<Consumer<RenderRecorder>> reports = new ArrayList<>(0);
  private final List<Input> variables = new ArrayList<>(0);
  private final List<Input> inputs = new ArrayList<>(0);
  private boolean gotPlaceholder;
  private boolean personal;

  void report(Consumer<RenderRecorder> report) {
    reports.add(report);
  }

  void read(Input variable) {
    saw(variable);
    variables.add(variable);
  }

  void saw(Input input) {
    inputs.add(input);
    personal |=
        switch (input.kind()) {
          case USER, PRINCIPAL, ROLE, ROLES, SESSION_ATTRIBUTE, COOKIE -> true;
          default -> false;
        };
  }

  List<Input> inputs() {
    return inputs;
  }

  /** Tells whether the code asked who the visitor is. */
  boolean isPersonal() {
    return personal;
  }

  void gotPlaceholder() {
    gotPlaceholder = true;
  }

  /**
   * Tells the first render, from the given one outward, that cannot repeat the call. Those before
   * it hear of it only if they turn out to skip the call.
   *
   * @param caller the use of the block that made the call
   */
  void handOver(Operation operation, RenderRecorder innermost, Scope caller) {
    if (reports.isEmpty() && !gotPlaceholder) {
      return;
    }
    for (RenderRecorder each = innermost; each != null; each = each.outer()) {
      boolean cannotRepeat = gotPlaceholder || variables.stream().anyMatch(each::hasDefined);
      if (cannotRepeat) {
        each.reads().neverRepeat(operation);
      }
      if (cannotRepeat || !each.canRepeatReadsOf(caller)) {
        reportTo(each);
        return;
      } else if (each.scope() != caller) {
        each.reads().keepInCaseSkipped(operation, this);
      }
    }
  }

  void reportTo(RenderRecorder render) {
    reports.forEach(report -> report.accept(render));
  }

  boolean hasPlaceholder() {
    return gotPlaceholder;
  }
}
