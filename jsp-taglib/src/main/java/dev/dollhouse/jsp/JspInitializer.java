package dev.dollhouse.jsp;

import dev.dollhouse.internal.block.Frameworks;
import dev.dollhouse.internal.web.PageViews;
import jakarta.servlet.ServletContainerInitializer;
import jakarta.servlet.ServletContext;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Lets blocks see what EL reads. A container runs this by itself; an embedded server has to be
 * given it.
 */
public final class JspInitializer implements ServletContainerInitializer {
  @Override
  public void onStartup(@Nullable Set<Class<?>> unused, ServletContext context) {
    if (Frameworks.has("org.apache.jasper.runtime.JspApplicationContextImpl")
        && Frameworks.has("org.apache.el.lang.ExpressionBuilder")
        && Sources.of(context) == null
        && WatchedApplication.install(context)) {
      var sources =
          new Sources(context, Sources.checkInterval(context.getServletRegistration("jsp")));
      context.setAttribute(Sources.ATTRIBUTE, sources);
      context.setAttribute(PageViews.FILES, new PageFiles(sources));
    }
  }
}
