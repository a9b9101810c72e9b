package dev.dollhouse.jsp;

import dev.dollhouse.internal.block.Frameworks;
import jakarta.el.ELContext;
import jakarta.el.ELResolver;
import jakarta.el.ExpressionFactory;
import jakarta.servlet.ServletContext;
import jakarta.servlet.jsp.JspContext;
import org.apache.jasper.runtime.JspApplicationContextImpl;
import org.apache.jasper.runtime.JspContextWrapper;
import org.jspecify.annotations.Nullable;

/**
 * Replaces Jasper's {@code JspApplicationContext} for one application. That gives two hooks: pages
 * get their expressions from its factory, and it is told when a tag file starts.
 */
final class WatchedApplication extends JspApplicationContextImpl {
  private static final String ATTRIBUTE = JspApplicationContextImpl.class.getName();

  private final ExpressionFactory factory =
      new RecordingExpressionFactory(super.getExpressionFactory());
  private final ApplicationResolvers resolvers = new ApplicationResolvers();
  private final PageServlets servlets = new PageServlets();

  private WatchedApplication(JspApplicationContextImpl original) {
    super.addELResolver(new RecordingResolver());
    JasperInternals.resolversOf(original).forEach(this::addELResolver);
    JasperInternals.listenersOf(original).forEach(this::addELContextListener);
    addELContextListener(event -> created(event.getELContext()));
  }

  /**
   * Installs the replacement. Returns false if another library has already replaced Jasper's
   * context.
   */
  static boolean install(ServletContext context) {
    JspApplicationContextImpl original = JspApplicationContextImpl.getInstance(context);
    if (original.getClass() != JspApplicationContextImpl.class) {
      return false;
    }
    var application = new WatchedApplication(original);
    context.setAttribute(ATTRIBUTE, application);
    if (Frameworks.has("org.springframework.security.taglibs.authz.JspAuthorizeTag")) {
      application.servlets.watch(context);
    }
    return true;
  }

  /** Returns null if it is not installed, or has been replaced. */
  static @Nullable WatchedApplication of(ServletContext context) {
    return context.getAttribute(ATTRIBUTE) instanceof WatchedApplication own ? own : null;
  }

  /** A tag file makes its EL context before it does anything else. */
  private static void created(ELContext context) {
    BodyRecorder body = BodyRecorder.current();
    if (body != null && context.getContext(JspContext.class) instanceof JspContextWrapper tagFile) {
      body.enterTagFile(tagFile);
    }
  }

  @Override
  public void addELResolver(ELResolver resolver) {
    super.addELResolver(resolver);
    resolvers.add(resolver);
  }

  /** Returns the resolvers that the application added, which EL asks before its own. */
  ApplicationResolvers resolvers() {
    return resolvers;
  }

  /** Returns the servlets of the pages, which only Spring Security's tags need. */
  PageServlets servlets() {
    return servlets;
  }

  @Override
  public ExpressionFactory getExpressionFactory() {
    return factory;
  }
}
