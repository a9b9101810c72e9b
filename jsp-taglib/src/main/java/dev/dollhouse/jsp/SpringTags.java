package dev.dollhouse.jsp;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.dollhouse.internal.spring.SpringErrors;
import jakarta.servlet.jsp.JspContext;
import jakarta.servlet.jsp.PageContext;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** The state that Spring's tags keep in a page scope, reached without needing Spring MVC. */
final class SpringTags {
  static final String CONTEXT = "org.springframework.web.servlet.tags.REQUEST_CONTEXT";

  /** The attribute in which {@code spring:eval} keeps its evaluation context. */
  static final String EVALUATION_CONTEXT =
      "org.springframework.web.servlet.tags.EVALUATION_CONTEXT";

  /** Where {@code form:select} leaves its {@code BindStatus} for the options inside it. */
  static final String SELECT = "org.springframework.web.servlet.tags.form.SelectTag.listValue";

  private SpringTags() {}

  /**
   * Returns the parts of a {@code form:select} that its options use: its field and value, but not
   * the rest of the form.
   */
  static List<@Nullable Object> selected(Object status) {
    Object errors = get(status, "getErrors");
    return Arrays.asList(
        get(status, "getPath"),
        get(status, "getValue"),
        get(status, "getActualValue"),
        get(status, "getValueType") instanceof Class<?> type ? type.getName() : null,
        // These two decide how the options are converted to text.
        classOf(get(status, "getEditor")),
        errors == null ? null : classOf(SpringErrors.target(errors)));
  }

  private static @Nullable String classOf(@Nullable Object value) {
    return value == null ? null : value.getClass().getName();
  }

  private static @Nullable Object get(Object bean, String getter) {
    return call(() -> bean.getClass().getMethod(getter).invoke(bean));
  }

  /** Returns whether the page escapes by default, which {@code spring:htmlEscape} changes. */
  static @Nullable Object escaping(JspContext page) {
    Object context = page.getAttribute(CONTEXT);
    if (context != null) {
      return get(context, "getDefaultHtmlEscape");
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
