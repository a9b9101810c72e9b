package dev.dollhouse.jsp;

import dev.dollhouse.internal.block.Lookup;
import dev.dollhouse.internal.block.Visit;
import org.jspecify.annotations.Nullable;

/** {@code <cache:fragment>}: caches its body. */
public final class FragmentTag extends BlockTag {
  private @Nullable PageUse use;

  @Override
  void start(Site at, @Nullable Visit open) {
    use = open == null ? null : prepare(at, open, 0);
  }

  @Override
  @Nullable PageUse use(int item) {
    return use;
  }

  @Override
  Lookup lookUp(Site at, PageUse opened) {
    return at.block().open(opened.visit, opened);
  }

  @Override
  int count() {
    return 1;
  }
}
