package dev.dollhouse.scenarios.jsp;

import dev.dollhouse.scenarios.blocks.BlockSuite;
import dev.dollhouse.scenarios.site.Views;

class ServletJspBlocksTest extends BlockSuite {
  @Override
  protected Views views() {
    return new ServletJspViews();
  }
}
