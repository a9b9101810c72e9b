package dev.dollhouse.scenarios.pages;

import dev.dollhouse.scenarios.site.Container;
import dev.dollhouse.scenarios.site.Jetty;

class JettyCdnHeadersTest extends CdnHeadersSuite {
  @Override
  public Container container() {
    return new Jetty();
  }
}
