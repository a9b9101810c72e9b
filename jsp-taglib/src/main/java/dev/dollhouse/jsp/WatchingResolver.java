package dev.dollhouse.jsp;

import dev.dollhouse.engine.Reads;
import dev.dollhouse.engine.Visit;
import dev.dollhouse.store.Input;
import jakarta.el.ELClass;
import jakarta.el.ELContext;
import jakarta.el.ELResolver;
import jakarta.servlet.jsp.JspContext;
import jakarta.servlet.jsp.PageContext;
import java.util.AbstractMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Tells the block in progress, and a block whose attributes are being evaluated, what EL reads. */
final class WatchingResolver extends ELResolver {
  private static final String IMPLICIT_MAPS = "jakarta.servlet.jsp.el.ImplicitObjectELResolver$";

  @Override
  public @Nullable Object getValue(
      ELContext context, @Nullable Object base, @Nullable Object property) {
    if ((base != null
            && !(base instanceof AbstractMap
                && base.getClass().getName().startsWith(IMPLICIT_MAPS)))
        || !(property instanceof String name)) {
      return null;
    }
    Visit visit = Visit.current();
    if (visit == null) {
      return null;
    }
    visit.named(name);
    Reads reads = visit.recording();
    if (reads == null
        || !(reads.scope() instanceof PageUse use)
        || !(context.getContext(JspContext.class) instanceof PageContext page)) {
      return null;
    }
    Object value =
        base == null
            ? find(context, use, page, name)
            : readImplicit(context, use, page, (Map<?, ?>) base, name);
    context.setPropertyResolved(value != null || base != null);
    return value;
  }

  /** The request and session report their own reads. */
  private static @Nullable Object find(
      ELContext context, PageUse use, PageContext page, String name) {
    Object value = use.readPage(page, name);
    if (value != null) {
      return value;
    }
    value = page.findAttribute(name);
    Object shared = page.getServletContext().getAttribute(name);
    if (value == shared) {
      use.reads().read(new Input(Input.Kind.APPLICATION_ATTRIBUTE, name), shared);
    }
    if (value == null) {
      value = use.visit.unwatched(() -> context.getELResolver().getValue(context, null, name));
      if (value != null && !(value instanceof ELClass)) {
        // A named bean from CDI or the like.
        use.readUnseen(name);
      }
    }
    return value;
  }

  private static @Nullable Object readImplicit(
      ELContext context, PageUse use, PageContext page, Map<?, ?> map, String name) {
    ELResolver all = context.getELResolver();
    if (map == all.getValue(context, null, "pageScope")) {
      return use.readPage(page, name);
    } else if (map == all.getValue(context, null, "applicationScope")) {
      return use.reads().read(new Input(Input.Kind.APPLICATION_ATTRIBUTE, name), map.get(name));
    } else if (map == use.visit.unwatched(() -> all.getValue(context, null, "cookie"))) {
      // The map would ask the request for all cookies.
      use.visit.saw(new Input(Input.Kind.COOKIE, name));
      return use.visit.unwatched(() -> map.get(name));
    }
    return map.get(name);
  }

  @Override
  public @Nullable Class<?> getType(
      ELContext context, @Nullable Object base, @Nullable Object property) {
    return null;
  }

  @Override
  public void setValue(
      ELContext context,
      @Nullable Object base,
      @Nullable Object property,
      @Nullable Object value) {}

  @Override
  public boolean isReadOnly(ELContext context, @Nullable Object base, @Nullable Object property) {
    return false;
  }

  @Override
  public @Nullable Class<?> getCommonPropertyType(ELContext context, @Nullable Object base) {
    return null;
  }
}
