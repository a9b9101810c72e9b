package dev.dollhouse.jsp;

import dev.dollhouse.internal.block.Lookup;
import dev.dollhouse.internal.block.RequestState;
import org.jspecify.annotations.Nullable;

/** {@code <cache:fragment>}: caches its body. */
public final class FragmentTag extends BlockTag {
  private @Nullable BlockContext use;

  @Override
  void start(ParsedBlock at, @Nullable RequestState open) {
    use = open == null ? null : prepare(at, open, 0);
  }

  @Override
  @Nullable BlockContext use(int item) {
    return use;
  }

  @Override
  Lookup lookUp(ParsedBlock at, BlockContext opened) {
    return at.block().open(opened.state, opened);
  }

  @Override
  int count() {
    return 1;
  }
}
