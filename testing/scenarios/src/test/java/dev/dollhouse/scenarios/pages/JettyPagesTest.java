package dev.dollhouse.scenarios.pages;

import dev.dollhouse.scenarios.site.Container;
import dev.dollhouse.scenarios.site.Jetty;
import org.eclipse.jetty.ee11.servlet.DefaultServlet;

class JettyPagesTest extends PageSuite {
  @Override
  public Container container() {
    return new Jetty();
  }

  @Override
  public String fileServlet() {
    return DefaultServlet.class.getName();
  }
}
