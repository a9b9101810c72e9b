package dev.dollhouse.jsp;

import static java.util.Objects.requireNonNull;

import dev.dollhouse.internal.block.BlockRunner;
import dev.dollhouse.internal.block.RequestState;
import dev.dollhouse.internal.key.Sequences;
import jakarta.servlet.jsp.PageContext;
import jakarta.servlet.jsp.jstl.core.LoopTagSupport;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One run of a {@code c:forEach} whose body is only text and a {@code cache:fragment}. No code runs
 * between that block's uses, so they are looked up as the items of {@code cache:each} are: what
 * they share is read once, and a shared store is asked for all of them together.
 *
 * <p>The loop's own tag still goes through the items, and keeps this from one to the next.
 */
final class EnclosingLoop {
  private static final String KEY = EnclosingLoop.class.getName();

  /** Where JSTL keeps what the page gave as {@code items}. It has no getter. */
  private static final ClassValue<Optional<VarHandle>> ITEMS =
      new ClassValue<>() {
        @Override
        protected Optional<VarHandle> computeValue(Class<?> type) {
          try {
            return Optional.of(
                JasperInternals.field(type.getSuperclass(), "rawItems", Object.class));
          } catch (LinkageError e) {
            return Optional.empty();
          }
        }
      };

  final BlockRunner runner;
  final String variable;
  final List<?> items;

  private final RequestState state;
  private final ParsedBlock parsedBlock;
  private final PageContext page;
  private final @Nullable BlockContext[] uses;

  /** The item that the loop's tag has come to. */
  private int current;

  /** The item that the variable holds, which is a later one while that is keyed before its turn. */
  private int entered;

  private EnclosingLoop(FragmentTag first, ParsedBlock at, RequestState state, List<?> items) {
    this.variable = requireNonNull(at.loopVariable());
    this.items = items;
    this.state = state;
    this.parsedBlock = at;
    this.page = first.page();
    this.uses = new BlockContext[items.size()];
    Arrays.setAll(uses, item -> first.prepare(at, state, item));
    this.runner = new BlockRunner(at.block(), state, Arrays.asList(uses));
  }

  /** Moves on to the item that a block is met for. Returns null if that use has to stand alone. */
  static @Nullable EnclosingLoop around(FragmentTag block, ParsedBlock at, RequestState state) {
    if (!(block.parent() instanceof LoopTagSupport tag)) {
      return null;
    }
    int index = tag.getLoopStatus().getIndex();
    EnclosingLoop loop;
    if (index == 0) {
      List<?> items = itemsOf(tag, at);
      loop = items.size() > 1 ? new EnclosingLoop(block, at, state, items) : null;
    } else {
      loop =
          tag.getValue(KEY) instanceof EnclosingLoop kept && kept.moveTo(index, at, state)
              ? kept
              : null;
    }
    loop = loop != null && loop.items.get(index) == tag.getCurrent() ? loop : null;
    if (loop == null || index == loop.items.size() - 1) {
      tag.removeValue(KEY);
    } else if (index == 0) {
      tag.setValue(KEY, loop);
    }
    return loop;
  }

  /** Returns none if going through the items may run the application's code. */
  private static List<?> itemsOf(LoopTagSupport tag, ParsedBlock at) {
    Object given = ITEMS.get(tag.getClass()).map(field -> field.get(tag)).orElse(null);
    boolean isStored =
        given instanceof Object[]
            || (given instanceof Collection && at.engine().shapes().isContainer(given));
    return isStored ? Sequences.itemsOf(given) : List.of();
  }

  /** The tag is pooled, so after a failure it may still keep an earlier run. */
  @SuppressWarnings("ReferenceEquality")
  private boolean moveTo(int index, ParsedBlock at, RequestState request) {
    if (index != current + 1 || at != parsedBlock || request != state) {
      return false;
    }
    // The use before holds all that its render read.
    uses[current] = null;
    current = index;
    entered = index;
    return true;
  }

  /** Returns the use for the current item, or null if it renders without the cache. */
  @Nullable BlockContext use() {
    return uses[current];
  }

  void enter(int item) {
    if (entered != item) {
      entered = item;
      PageScope.set(page, variable, items.get(item));
    }
  }

  void enterCurrent() {
    enter(current);
  }
}
