package dev.dollhouse.jsp;

import dev.dollhouse.internal.block.Frameworks;
import jakarta.servlet.jsp.jstl.fmt.LocalizationContext;
import java.util.Arrays;
import java.util.ResourceBundle;

/** Keys JSTL's localization context, which frameworks leave in the request for {@code fmt} tags. */
final class Bundles {
  private static final boolean HAS_JSTL =
      Frameworks.has("jakarta.servlet.jsp.jstl.fmt.LocalizationContext");

  private Bundles() {}

  static boolean isContext(Object value) {
    return HAS_JSTL && value instanceof LocalizationContext;
  }

  static Object key(Object value) {
    var context = (LocalizationContext) value;
    ResourceBundle bundle = context.getResourceBundle();
    return bundle == null
        ? Arrays.asList(context.getLocale())
        : Arrays.asList(
            context.getLocale(), bundle.getClass(), bundle.getBaseBundleName(), bundle.getLocale());
  }
}
