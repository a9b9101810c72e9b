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
  private final @Nullable JspFragment body;
  private final Runnable onInvoke;

  /** Takes null if the tag file was called without a body, which is as much an input. */
  WatchedBody(@Nullable JspFragment body, Runnable onInvoke) {
    this.body = body;
    this.onInvoke = onInvoke;
  }

  static @Nullable JspFragment unwrap(@Nullable JspFragment fragment) {
    return fragment instanceof WatchedBody watched ? unwrap(watched.body) : fragment;
  }

  @Nullable JspFragment body() {
    return body;
  }

  @Override
  public void invoke(@Nullable Writer out) throws JspException, IOException {
    onInvoke.run();
    if (body != null) {
      body.invoke(out);
    }
  }

  @Override
  public @Nullable JspContext getJspContext() {
    return body == null ? null : body.getJspContext();
  }
}
