package dev.dollhouse.thymeleaf;

import dev.dollhouse.internal.block.ReadRecorder;
import dev.dollhouse.internal.key.Shapes;
import dev.dollhouse.internal.read.Comparison;
import dev.dollhouse.internal.read.Result;
import dev.dollhouse.internal.store.Input;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.thymeleaf.engine.IterationStatusVar;

/**
 * The variables that a body has defined, each with the read that its value came from. Thymeleaf
 * sets a variable some time after it has evaluated the expression, so the two are matched by their
 * value.
 */
final class Locals {
  private final ReadRecorder reads;
  private final Shapes shapes;
  private final List<Local> defined = new ArrayList<>();

  /** The results of the current tag's expressions that are meant for variables. */
  private final List<Offer> offered = new ArrayList<>(0);

  /** The loop that was evaluated last, until its first item is set, and those that have begun. */
  private @Nullable Iteration next;

  private final List<Iteration> running = new ArrayList<>(0);

  private record Local(int level, Input input, Result result) {}

  private static final class Offer {
    final Result result;
    final @Nullable Object given;
    boolean taken;

    Offer(Result result, @Nullable Object given) {
      this.result = result;
      this.given = given;
    }
  }

  private static final class Iteration {
    final Result sequence;
    final Result items;
    @Nullable IterationStatusVar status;

    Iteration(Result sequence, Result items) {
      this.sequence = sequence;
      this.items = items;
    }
  }

  Locals(ReadRecorder reads, Shapes shapes) {
    this.reads = reads;
    this.shapes = shapes;
  }

  @Nullable Result get(Input input) {
    for (int i = defined.size() - 1; i >= 0; i--) {
      if (defined.get(i).input().equals(input)) {
        return defined.get(i).result();
      }
    }
    return null;
  }

  Set<String> names() {
    return defined.stream().map(local -> local.input().name()).collect(Collectors.toSet());
  }

  /** Takes a value that is meant for a variable, and returns what to give Thymeleaf for it. */
  @Nullable Object offer(Result result) throws Exception {
    Object value = result.value();
    Object given = value;
    offered.removeIf(earlier -> earlier.taken);
    for (Offer earlier : offered) {
      Object other = earlier.result.value();
      if (earlier.result == result
          || value == null
          || other == null
          || other.getClass() != value.getClass()) {
        continue;
      }
      // A fragment's parameters are all set together, so two with one value have to be told apart.
      given = copy(value);
      if (given == value && shapes.isScalar(value)) {
        reads.testPresence(reads.call(Comparison.EQUALITY, earlier.result, result));
      } else if (given == value) {
        reads.share(earlier.result);
        reads.share(result);
      }
    }
    offered.add(new Offer(result, given));
    return given;
  }

  @SuppressWarnings({"removal", "BoxedPrimitiveConstructor"})
  private static Object copy(Object value) {
    if (value instanceof Long number) {
      return new Long(number);
    } else if (value instanceof Integer number) {
      return new Integer(number);
    }
    return value instanceof String text ? new String(text) : value;
  }

  void iterate(Result sequence, Result items) {
    next = new Iteration(sequence, items);
  }

  /** Returns the read that a value being set came from. */
  Result originOf(@Nullable Object value) {
    Result found = null;
    for (Offer each : offered) {
      if (each.given == value) {
        each.taken = true;
        // One that is read again can stand for a hidden one with its value, but not the reverse.
        found = found == null || found.origin().isHidden() ? each.result : found;
      }
    }
    if (found != null) {
      return found;
    }
    // Thymeleaf made any other value from the template, and from values that are in the key.
    return value instanceof IterationStatusVar status ? status(status) : Result.constant(value);
  }

  /** Thymeleaf sets a loop's item and then its status, which tells which item that was. */
  private Result status(IterationStatusVar status) {
    if (next != null && status.getIndex() == 0) {
      next.status = status;
      running.add(next);
      next = null;
    }
    for (int i = running.size() - 1; i >= 0; i--) {
      Iteration loop = running.get(i);
      if (loop.status == status && !defined.isEmpty()) {
        running.subList(i + 1, running.size()).clear();
        Result item = reads.item(loop.items, status.getIndex());
        Local variable = defined.get(defined.size() - 1);
        if (item.value() == variable.result().value()) {
          item.name(variable.input().name());
          defined.set(defined.size() - 1, new Local(variable.level(), variable.input(), item));
          return Result.loopStatus(status, item);
        }
        reads.whole(loop.sequence);
        break;
      }
    }
    return Result.loopStatus(status, Result.constant(status.getCurrent()));
  }

  void define(int level, Input input, Result result) {
    if (input.kind() == Input.Kind.VARIABLE) {
      result.name(input.name());
    }
    defined.add(new Local(level, input, result));
  }

  /** Starts a tag. A loop that has not begun by now never will, as when it has no items. */
  void startTag() {
    settle();
    next = null;
  }

  /**
   * Ends a tag. A value that went to no variable has gone somewhere unknown, so all of it counts.
   */
  void settle() {
    for (int i = 0; i < offered.size(); i++) {
      Offer offer = offered.get(i);
      if (!offer.taken
          && defined.stream().noneMatch(local -> local.result().value() == offer.given)) {
        reads.whole(offer.result);
      }
    }
    offered.clear();
  }

  /** Drops the variables of a level that is being left. */
  void leave(int level) {
    settle();
    while (!defined.isEmpty() && defined.get(defined.size() - 1).level() >= level) {
      defined.remove(defined.size() - 1);
    }
  }
}
