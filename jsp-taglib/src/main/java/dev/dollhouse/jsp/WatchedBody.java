package dev.dollhouse.jsp;

import jakarta.servlet.jsp.JspContext;
import jakarta.servlet.jsp.JspException;
import jakarta.servlet.jsp.tagext.JspFragment;
import java.io.IOException;
import java.io.Writer;
import org.jspecify.annotations.Nullable;

/**
 * The body that a tag file was called with, which tells a block when {@code jsp:doBody} runs it.
 */
final class WatchedBody extends JspFragment {
  private final JspFragment body;
  private final Runnable onInvoke;

  WatchedBody(JspFragment body, Runnable onInvoke) {
    this.body = body;
    this.onInvoke = onInvoke;
  }

  static JspFragment unwrap(JspFragment fragment) {
    return fragment instanceof WatchedBody watched ? unwrap(watched.body) : fragment;
  }

  JspFragment body() {
    return body;
  }

  @Override
  public void invoke(@Nullable Writer out) throws JspException, IOException {
    onInvoke.run();
    body.invoke(out);
  }

  @Override
  public JspContext getJspContext() {
    return body.getJspContext();
  }
}
