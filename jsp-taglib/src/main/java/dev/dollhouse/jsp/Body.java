package dev.dollhouse.jsp;

import jakarta.servlet.jsp.PageContext;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import org.apache.jasper.runtime.BodyContentImpl;
import org.apache.jasper.runtime.JspContextWrapper;
import org.apache.jasper.runtime.PageContextImpl;

/**
 * The buffer that a block's body writes to. Jasper's own buffer throws on {@code out.flush()}, and
 * the JSP API has no way to give a page another. So this buffer is put on Jasper's private stack of
 * buffers while the tag runs.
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
    // Jasper's deeper buffers are left out, since each keeps the enclosing writer that it was
    // created with.
    BodyContentImpl[] stack = Arrays.copyOf(ownStack, (int) DEPTH.get(page) + 2);
    stack[stack.length - 1] = this;
    STACK.set(page, stack);
  }

  /** Gives the page its own stack of buffers back, since Jasper pools page contexts. */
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
