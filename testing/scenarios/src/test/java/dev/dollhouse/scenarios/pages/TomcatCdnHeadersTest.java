package dev.dollhouse.scenarios.pages;

import dev.dollhouse.scenarios.site.Container;
import dev.dollhouse.scenarios.site.Tomcat;

class TomcatCdnHeadersTest extends CdnHeadersSuite {
  @Override
  public Container container() {
    return new Tomcat();
  }
}
