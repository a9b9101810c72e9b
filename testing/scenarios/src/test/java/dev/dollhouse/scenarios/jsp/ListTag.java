package dev.dollhouse.scenarios.jsp;

import jakarta.servlet.jsp.JspException;
import jakarta.servlet.jsp.tagext.SimpleTagSupport;
import java.io.IOException;

/** Prints its body, and then how many {@link ItemTag}s have registered with it. */
public final class ListTag extends SimpleTagSupport {
  int items;

  @Override
  public void doTag() throws IOException, JspException {
    getJspBody().invoke(null);
    getJspContext().getOut().print("items=" + items);
  }
}
