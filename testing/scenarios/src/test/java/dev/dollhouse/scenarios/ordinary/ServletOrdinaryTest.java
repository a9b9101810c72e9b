package dev.dollhouse.scenarios.ordinary;

import dev.dollhouse.scenarios.site.Views;
import dev.dollhouse.scenarios.thymeleaf.ServletViews;

class ServletOrdinaryTest extends OrdinarySuite {
  @Override
  protected Views views() {
    return new ServletViews("ordinary");
  }
}
