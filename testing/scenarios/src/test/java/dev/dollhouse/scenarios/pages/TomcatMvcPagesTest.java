package dev.dollhouse.scenarios.pages;

import dev.dollhouse.scenarios.site.Container;
import dev.dollhouse.scenarios.site.Tomcat;

class TomcatMvcPagesTest extends MvcSuite {
  @Override
  Container container() {
    return new Tomcat();
  }
}
