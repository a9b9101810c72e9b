package dev.dollhouse.jsp;

import jakarta.el.ELContextListener;
import jakarta.el.ELResolver;
import jakarta.servlet.jsp.PageContext;
import jakarta.servlet.jsp.tagext.JspTag;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.List;
import org.apache.jasper.runtime.JspApplicationContextImpl;
import org.apache.jasper.runtime.JspContextWrapper;
import org.apache.jasper.runtime.JspFragmentHelper;

/** Reads Jasper's private fields. */
final class JasperInternals {
  private static final VarHandle TAG_FILE = field(JspContextWrapper.class, "jspTag", JspTag.class);

  private static final VarHandle NUMBER =
      field(JspFragmentHelper.class, "discriminator", int.class);

  private JasperInternals() {}

  static int numberOf(JspFragmentHelper fragment) {
    return (int) NUMBER.get(fragment);
  }

  /** Returns the owner of a page context: the handler of a tag file, or the servlet of a page. */
  static Object ownerOf(PageContext context) {
    return context instanceof JspContextWrapper tagFile
        ? (JspTag) TAG_FILE.get(tagFile)
        : context.getPage();
  }

  @SuppressWarnings("unchecked") // As the field is declared.
  static List<ELResolver> resolversOf(JspApplicationContextImpl application) {
    return (List<ELResolver>)
        field(JspApplicationContextImpl.class, "resolvers", List.class).get(application);
  }

  @SuppressWarnings("unchecked") // As the field is declared.
  static List<ELContextListener> listenersOf(JspApplicationContextImpl application) {
    return (List<ELContextListener>)
        field(JspApplicationContextImpl.class, "contextListeners", List.class).get(application);
  }

  static VarHandle field(Class<?> owner, String name, Class<?> type) {
    try {
      return MethodHandles.privateLookupIn(owner, MethodHandles.lookup())
          .findVarHandle(owner, name, type);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(
          "This version of Jasper is not supported. Use that of Tomcat 10.1 or 11.", e);
    }
  }
}
