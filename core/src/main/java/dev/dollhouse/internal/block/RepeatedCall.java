package dev.dollhouse.internal.block;

import dev.dollhouse.internal.read.Operation;
import dev.dollhouse.internal.store.Input;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * What the application's code did during a call that every hit repeats: the inputs that it read,
 * its queries, its side effects.
 *
 * <p>A block that repeats the call keys its result, and needs none of that. But some renders turn
 * out to skip the call: a guest page around the block, an outer block that ignores the bean, or a
 * block whose own variable or token the code has read. The reports are kept for those.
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
   * Passes the reports to the innermost render that cannot repeat the call. The renders inside that
   * one keep them, in case they decide to skip the call.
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
