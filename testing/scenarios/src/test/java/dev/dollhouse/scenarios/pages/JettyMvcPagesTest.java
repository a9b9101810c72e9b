package dev.dollhouse.scenarios.pages;

import dev.dollhouse.scenarios.site.Container;
import dev.dollhouse.scenarios.site.Jetty;

class JettyMvcPagesTest extends MvcSuite {
  @Override
  Container container() {
    return new Jetty();
  }
}
