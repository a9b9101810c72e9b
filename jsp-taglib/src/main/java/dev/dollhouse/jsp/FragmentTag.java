package dev.dollhouse.jsp;

import static java.util.Objects.requireNonNull;

import dev.dollhouse.internal.block.BlockRunner;
import dev.dollhouse.internal.block.RequestState;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code <cache:fragment>}: caches its body. */
public final class FragmentTag extends BlockTag {
  private @Nullable BlockContext use;
  private @Nullable EnclosingLoop loop;

  @Override
  BlockRunner start(ParsedBlock at, RequestState open) {
    loop = at.loopVariable() == null ? null : EnclosingLoop.around(this, at, open);
    use = loop != null ? loop.use() : prepare(at, open, 0);
    return loop != null ? loop.runner : new BlockRunner(at.block(), open, List.of());
  }

  @Override
  @Nullable BlockContext use(int item) {
    return use;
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
