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
 * between the items' blocks, so they are looked up together, as in {@code cache:each}: shared
 * inputs are read once, and a shared store gets one request for all the entries.
 *
 * <p>The {@code c:forEach} tag still goes through the items, and holds this object from one item to
 * the next.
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
  private final @Nullable BlockContext[] scopes;

  /** The item that the loop's tag has come to. */
  private int current;

  /**
   * The item that the variable holds. It is ahead of {@code current} while a later item is being
   * keyed.
   */
  private int entered;

  private EnclosingLoop(FragmentTag first, ParsedBlock parsed, RequestState state, List<?> items) {
    this.variable = requireNonNull(parsed.loopVariable());
    this.items = items;
    this.state = state;
    this.parsedBlock = parsed;
    this.page = first.page();
    this.scopes = new BlockContext[items.size()];
    Arrays.setAll(scopes, item -> first.prepare(parsed, state, item));
    this.runner = new BlockRunner(parsed.block(), state, Arrays.asList(scopes));
  }

  /**
   * Returns the run of the loop around a block, moved on to the current item. Returns null if the
   * block has to be looked up by itself.
   */
  static @Nullable EnclosingLoop around(FragmentTag block, ParsedBlock parsed, RequestState state) {
    if (!(block.parent() instanceof LoopTagSupport tag)) {
      return null;
    }
    int index = tag.getLoopStatus().getIndex();
    EnclosingLoop loop;
    if (index == 0) {
      List<?> items = itemsOf(tag, parsed);
      loop = items.size() > 1 ? new EnclosingLoop(block, parsed, state, items) : null;
    } else {
      loop =
          tag.getValue(KEY) instanceof EnclosingLoop kept && kept.moveTo(index, parsed, state)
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

  /** Returns the loop's items, or an empty list if listing them may run the application's code. */
  private static List<?> itemsOf(LoopTagSupport tag, ParsedBlock parsed) {
    Object given = ITEMS.get(tag.getClass()).map(field -> field.get(tag)).orElse(null);
    boolean isStored =
        given instanceof Object[]
            || (given instanceof Collection && parsed.engine().shapes().isContainer(given));
    return isStored ? Sequences.itemsOf(given) : List.of();
  }

  /**
   * Moves to the next item. Returns false if this is an earlier run, which a pooled tag can still
   * hold after a failure.
   */
  @SuppressWarnings("ReferenceEquality")
  private boolean moveTo(int index, ParsedBlock parsed, RequestState request) {
    if (index != current + 1 || parsed != parsedBlock || request != state) {
      return false;
    }
    // Drop the previous scope, which holds all that its render read.
    scopes[current] = null;
    current = index;
    entered = index;
    return true;
  }

  /** Returns the scope of the current item, or null if it renders without the cache. */
  @Nullable BlockContext currentScope() {
    return scopes[current];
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
