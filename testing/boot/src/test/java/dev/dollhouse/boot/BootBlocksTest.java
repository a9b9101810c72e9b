package dev.dollhouse.boot;

import dev.dollhouse.scenarios.blocks.BlockSuite;
import dev.dollhouse.scenarios.site.Container;
import dev.dollhouse.scenarios.site.Views;
import dev.dollhouse.scenarios.thymeleaf.InlineHoleScenarios;

/** The shared suite, on the cache, filters and dialect that the starter has set up in the shop. */
class BootBlocksTest extends BlockSuite implements InlineHoleScenarios {
  @Override
  protected Views views() {
    return new BootViews();
  }

  @Override
  protected Container container() {
    return new BootContainer();
  }
}
