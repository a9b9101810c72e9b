package dev.dollhouse.scenarios.thymeleaf;

import dev.dollhouse.scenarios.blocks.BlockSuite;
import dev.dollhouse.scenarios.site.Views;

class SpringBlocksTest extends BlockSuite implements InlineHoleScenarios {
  @Override
  protected Views views() {
    return new SpringViews("blocks/thymeleaf");
  }
}
