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
 * Tracks the local variables that a body defines, each with the read that its value came from.
 *
 * <p>With {@code th:with="name=${user.name}"}, Thymeleaf first evaluates the expression and later
 * sets the variable, and nothing links the two calls. So {@link #offer} remembers each result that
 * is meant for a variable, and {@link #originOf} finds it again by the identity of its value.
 */
final class Locals {
  private final ReadRecorder reads;
  private final Shapes shapes;
  private final List<Local> defined = new ArrayList<>();

  /** The results of the current tag's expressions that are meant for variables. */
  private final List<Offer> offered = new ArrayList<>(0);

  /**
   * The loop that was evaluated last, until its first item is set. It then moves to {@code
   * running}.
   */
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
      // A fragment's parameters are all set together, so two of them may hold the same object. A
      // copy tells them apart.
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
        // If two reads gave this object, prefer the read that a hit repeats to a hidden read.
        found = found == null || found.origin().isHidden() ? each.result : found;
      }
    }
    if (found != null) {
      return found;
    }
    // Any other value was computed by Thymeleaf, from the template and from values that are in the
    // key.
    return value instanceof IterationStatusVar status ? status(status) : Result.constant(value);
  }

  /**
   * Links a loop's variable to the read of its item. Thymeleaf sets the variable and then the
   * status, whose index tells which item it was.
   */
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
   * Ends a tag. An offered value that no variable took has gone somewhere unknown, so it is keyed
   * whole.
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
