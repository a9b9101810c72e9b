package dev.dollhouse.jsp;

import jakarta.servlet.ServletContainerInitializer;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletContextEvent;
import jakarta.servlet.ServletContextListener;
import jakarta.servlet.jsp.JspFactory;
import java.time.Duration;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Adds the resolver through which blocks see what EL reads. A container runs this by itself; an
 * embedded server has to be given it.
 */
public final class JspInitializer implements ServletContainerInitializer {
  @Override
  public void onStartup(@Nullable Set<Class<?>> unused, ServletContext context) {
    // By the time that listeners run, the JSP engine's own initializer has.
    context.addListener(
        new ServletContextListener() {
          @Override
          public void contextInitialized(ServletContextEvent event) {
            JspFactory factory = JspFactory.getDefaultFactory();
            if (factory != null && Sources.of(context) == null) {
              factory.getJspApplicationContext(context).addELResolver(new RecordingResolver());
              context.setAttribute(Sources.ATTRIBUTE, new Sources(context, interval));
            }
          }

          // A listener that was added in code may not look at registrations.
          private final @Nullable Duration interval =
              Sources.checkInterval(context.getServletRegistration("jsp"));
        });
  }
}
