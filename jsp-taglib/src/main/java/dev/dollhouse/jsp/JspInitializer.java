package dev.dollhouse.jsp;

import com.google.common.base.Throwables;
import com.google.common.reflect.Reflection;
import dev.dollhouse.internal.block.Frameworks;
import dev.dollhouse.internal.web.PageViews;
import jakarta.servlet.ServletContainerInitializer;
import jakarta.servlet.ServletContext;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Installs the hooks through which blocks see what EL reads. A servlet container runs this
 * initializer by itself. With an embedded server, register it yourself.
 */
public final class JspInitializer implements ServletContainerInitializer {
  @Override
  public void onStartup(@Nullable Set<Class<?>> unused, ServletContext context) {
    if (Sources.of(context) != null) {
      return;
    }
    String objection = watchEl(context);
    if (objection == null) {
      var sources =
          new Sources(context, Sources.checkInterval(context.getServletRegistration("jsp")));
      context.setAttribute(Sources.ATTRIBUTE, sources);
      context.setAttribute(PageViews.FILES, new PageFiles(sources));
    } else if (context.getServletRegistration("jsp") != null) {
      LoggerFactory.getLogger("dev.dollhouse.FragmentCache")
          .warn(
              "Blocks in JSP are not cached, because {}. Use the Jasper and EL of Tomcat 10.1 or 11 or of"
                  + " Jetty 12, as they come.",
              objection);
    }
  }

  /** Installs the hooks into EL. Returns the reason if that is impossible, or else null. */
  private static @Nullable String watchEl(ServletContext context) {
    if (!Frameworks.has("org.apache.jasper.runtime.JspApplicationContextImpl")) {
      return "the JSP engine of " + context.getServerInfo() + " is not Jasper";
    } else if (!Frameworks.has("org.apache.el.lang.ExpressionBuilder")) {
      return "the EL of " + context.getServerInfo() + " is not Apache's";
    }
    try {
      // These classes look up Jasper's private fields. Fail at start-up rather than on a request.
      Reflection.initialize(JasperInternals.class, Body.class);
      return WatchedApplication.install(context)
          ? null
          : "another library has replaced Jasper's JspApplicationContext";
    } catch (LinkageError e) {
      return "the Jasper of "
          + context.getServerInfo()
          + " cannot be hooked into ("
          + Throwables.getRootCause(e)
          + ')';
    }
  }
}
