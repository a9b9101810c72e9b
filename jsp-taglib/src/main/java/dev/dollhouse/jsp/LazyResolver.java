package dev.dollhouse.jsp;

import dev.dollhouse.internal.block.LazyValue;
import jakarta.el.ELContext;
import jakarta.servlet.jsp.JspContext;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Unwraps each {@code cache.lazy} value for the expressions that no block is recording. */
class LazyResolver extends ReadOnlyResolver {
  @Override
  public @Nullable Object getValue(
      ELContext context, @Nullable Object base, @Nullable Object property) {
    if (LazyValue.isInUse()
        && property instanceof String name
        && find(context, base, name) instanceof LazyValue<?> lazy) {
      Object value = lazy.forView();
      context.setPropertyResolved(base, property);
      return value;
    }
    return null;
  }

  private static @Nullable Object find(ELContext context, @Nullable Object base, String name) {
    if (base != null) {
      return ImplicitMaps.isImplicitMap(base) ? ((Map<?, ?>) base).get(name) : null;
    }
    return context.getContext(JspContext.class) instanceof JspContext page
        ? page.findAttribute(name)
        : null;
  }
}
