package dev.dollhouse.jsp;

import dev.dollhouse.internal.block.RequestState;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code <cache:fragment>}: caches its body. */
public final class FragmentTag extends BlockTag {
  private @Nullable BlockContext use;

  @Override
  List<@Nullable BlockContext> start(ParsedBlock at, RequestState open) {
    use = prepare(at, open, 0);
    return List.of();
  }

  @Override
  @Nullable BlockContext use(int item) {
    return use;
  }

  @Override
  int count() {
    return 1;
  }
}
