package dev.dollhouse.scenarios.ordinary;

import dev.dollhouse.scenarios.site.Views;
import dev.dollhouse.scenarios.thymeleaf.SpringViews;

class SpringOrdinaryTest extends OrdinarySuite {
  @Override
  protected Views views() {
    return new SpringViews("ordinary");
  }
}
