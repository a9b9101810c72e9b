package dev.dollhouse.jsp;

import dev.dollhouse.engine.Output;
import jakarta.servlet.jsp.PageContext;
import jakarta.servlet.jsp.tagext.BodyContent;
import org.jspecify.annotations.Nullable;

/**
 * Collects what a tag's body writes. The container's own buffer throws on {@code out.flush()}, so
 * it is told to write through to one that does not. Jasper keeps one object for each depth, which
 * is why the page's {@code out} follows.
 */
final class Body {
  private final PageContext page;
  private final BodyContent content;

  /**
   * Null in a page that forwards, since only the container's own buffer can be cleared for that.
   */
  private final @Nullable Output output;

  Body(PageContext page, BodyContent content, boolean forwards) {
    this.page = page;
    this.content = content;
    this.output = forwards ? null : new Output();
    page.popBody();
    reopen();
  }

  String text() {
    return output == null ? content.getString() : output.text();
  }

  /** Returns what was written, and sends the page's output back to where it went before. */
  String close() {
    String text = text();
    page.popBody();
    return text;
  }

  void reopen() {
    if (output != null) {
      output.clear();
    }
    if (page.pushBody(output) != content) {
      throw new IllegalStateException(
          "This JSP engine is not supported. Use Jasper, as Tomcat and Jetty do.");
    }
  }
}
