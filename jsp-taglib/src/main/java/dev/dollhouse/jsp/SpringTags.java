package dev.dollhouse.jsp;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import jakarta.servlet.jsp.JspContext;
import jakarta.servlet.jsp.PageContext;
import java.lang.reflect.Field;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** The state that Spring's tags keep in a page scope, reached without needing Spring MVC. */
final class SpringTags {
  static final String CONTEXT = "org.springframework.web.servlet.tags.REQUEST_CONTEXT";

  private SpringTags() {}

  /** Returns whether the page escapes by default, which {@code spring:htmlEscape} changes. */
  static @Nullable Object escaping(JspContext page) {
    Object context = page.getAttribute(CONTEXT);
    if (context != null) {
      return call(() -> context.getClass().getMethod("getDefaultHtmlEscape").invoke(context));
    }
    String setting = ((PageContext) page).getServletContext().getInitParameter("defaultHtmlEscape");
    return (setting == null || setting.isBlank()) ? null : Boolean.valueOf(setting);
  }

  /** Makes form tags read their binding results from the request again, where a block sees it. */
  static void forgetBindings(JspContext page) {
    Object context = page.getAttribute(CONTEXT);
    if (context != null) {
      call(
          () -> {
            Field errors = context.getClass().getSuperclass().getDeclaredField("errorsMap");
            errors.setAccessible(true);
            errors.set(context, null);
            return null;
          });
    }
  }

  @CanIgnoreReturnValue
  private static @Nullable Object call(Callable<@Nullable Object> reflection) {
    try {
      return reflection.call();
    } catch (Exception e) {
      throw new LinkageError("This version of Spring's tags is not supported. Use 6 or 7.", e);
    }
  }
}
