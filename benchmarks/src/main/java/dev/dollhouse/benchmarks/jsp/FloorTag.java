package dev.dollhouse.benchmarks.jsp;

import dev.dollhouse.benchmarks.catalog.Product;
import jakarta.servlet.jsp.JspException;
import jakarta.servlet.jsp.tagext.BodyTagSupport;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Writes ready text in place of its body: no key, no store and no checks. */
public final class FloorTag extends BodyTagSupport {
  /** The context attribute with the rendered cards of the products with ids 1, 2, 3 and so on. */
  static final String CARDS = FloorTag.class.getName();

  private String @Nullable [] cards;

  @Override
  public int doStartTag() throws JspException {
    if (cards == null) {
      cards = (String[]) pageContext.getServletContext().getAttribute(CARDS);
    }
    Product product = (Product) pageContext.getAttribute("p");
    try {
      pageContext.getOut().write(cards[(int) product.getId() - 1]);
    } catch (IOException e) {
      throw new JspException(e);
    }
    return SKIP_BODY;
  }
}
