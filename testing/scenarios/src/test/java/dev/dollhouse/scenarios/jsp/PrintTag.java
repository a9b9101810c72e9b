package dev.dollhouse.scenarios.jsp;

import jakarta.servlet.jsp.tagext.SimpleTagSupport;
import java.io.IOException;

/** Prints an attribute that it finds for itself, with no expression to watch. */
public final class PrintTag extends SimpleTagSupport {
  private String name;
  private boolean anyScope;

  public void setName(String name) {
    this.name = name;
  }

  public void setAnyScope(boolean anyScope) {
    this.anyScope = anyScope;
  }

  @Override
  public void doTag() throws IOException {
    var page = getJspContext();
    page.getOut().print(anyScope ? page.findAttribute(name) : page.getAttribute(name));
  }
}
