package dev.dollhouse.jsp;

import jakarta.servlet.jsp.PageContext;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import org.apache.jasper.runtime.BodyContentImpl;
import org.apache.jasper.runtime.JspContextWrapper;
import org.apache.jasper.runtime.PageContextImpl;

/**
 * The buffer that a block's body writes to. Jasper's own throws on {@code out.flush()}, and the JSP
 * API has no way to give a page another, so this one is put on Jasper's stack of buffers while the
 * tag runs.
 */
final class Body extends BodyContentImpl {
  private static final int SIZE = 1024;
  private static final VarHandle ROOT =
      JasperInternals.field(JspContextWrapper.class, "rootJspCtxt", PageContext.class);
  private static final VarHandle STACK =
      JasperInternals.field(PageContextImpl.class, "outs", BodyContentImpl[].class);
  private static final VarHandle DEPTH =
      JasperInternals.field(PageContextImpl.class, "depth", int.class);

  private final PageContextImpl page;
  private final BodyContentImpl[] ownStack;

  /** Makes this the buffer that the page's next {@code pushBody} gives. */
  Body(PageContext context) {
    super(context.getOut(), false, SIZE);
    page =
        (PageContextImpl)
            (context instanceof JspContextWrapper tagFile
                ? (PageContext) ROOT.get(tagFile)
                : context);
    ownStack = (BodyContentImpl[]) STACK.get(page);
    // Deeper buffers are left out, since each remembers the one that it was first made inside.
    BodyContentImpl[] stack = Arrays.copyOf(ownStack, (int) DEPTH.get(page) + 2);
    stack[stack.length - 1] = this;
    STACK.set(page, stack);
  }

  /** Gives Jasper, which pools page contexts, its own buffers back. */
  void release() {
    if (page.getOut() == this) {
      // A tag inside has ended the page.
      page.popBody();
    }
    STACK.set(page, ownStack);
  }

  @Override
  public void flush() {}
}
