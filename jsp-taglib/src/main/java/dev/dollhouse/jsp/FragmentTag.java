package dev.dollhouse.jsp;

import static java.util.Objects.requireNonNull;

import dev.dollhouse.internal.block.BlockRunner;
import dev.dollhouse.internal.block.RequestState;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code <cache:fragment>}: caches its body. */
public final class FragmentTag extends BlockTag {
  private @Nullable BlockContext scope;
  private @Nullable EnclosingLoop loop;

  @Override
  BlockRunner start(ParsedBlock parsed, RequestState open) {
    loop = parsed.loopVariable() == null ? null : EnclosingLoop.around(this, parsed, open);
    scope = loop != null ? loop.currentScope() : prepare(parsed, open, 0);
    return loop != null ? loop.runner : new BlockRunner(parsed.block(), open, List.of());
  }

  @Override
  @Nullable BlockContext scopeOf(int item) {
    return scope;
  }

  @Override
  int count() {
    return 1;
  }

  @Override
  void setVariables(int item) {
    if (loop != null) {
      loop.enterCurrent();
    }
  }

  @Override
  void enterUnlessThere(int item) {
    if (loop != null) {
      loop.enter(item);
    }
  }

  @Override
  @Nullable String variable() {
    return loop == null ? null : loop.variable;
  }

  @Override
  @Nullable Object itemVariable(String name, int item) {
    return requireNonNull(loop).items.get(item);
  }
}
