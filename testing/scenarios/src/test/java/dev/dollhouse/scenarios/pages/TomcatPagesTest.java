package dev.dollhouse.scenarios.pages;

import dev.dollhouse.scenarios.site.Container;
import dev.dollhouse.scenarios.site.Tomcat;
import org.apache.catalina.servlets.DefaultServlet;

class TomcatPagesTest extends PageSuite {
  @Override
  public Container container() {
    return new Tomcat();
  }

  @Override
  public String fileServlet() {
    return DefaultServlet.class.getName();
  }
}
