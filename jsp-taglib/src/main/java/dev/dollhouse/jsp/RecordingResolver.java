package dev.dollhouse.jsp;

import dev.dollhouse.internal.block.LoopStatus;
import dev.dollhouse.internal.block.RenderRecorder;
import dev.dollhouse.internal.block.RequestState;
import dev.dollhouse.internal.store.Input;
import jakarta.el.ELClass;
import jakarta.el.ELContext;
import jakarta.el.ELResolver;
import jakarta.servlet.jsp.JspContext;
import jakarta.servlet.jsp.PageContext;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Tells the block in progress, and a block whose attributes are being evaluated, what EL reads. */
final class RecordingResolver extends ELResolver {

  @Override
  public @Nullable Object getValue(
      ELContext context, @Nullable Object base, @Nullable Object property) {
    if ((base != null && !ImplicitMaps.isOne(base)) || !(property instanceof String name)) {
      return null;
    }
    RequestState state = RequestState.current();
    if (state == null) {
      return null;
    }
    state.named(name);
    RenderRecorder reads = state.recording();
    if (reads == null
        || !(reads.scope() instanceof BlockContext use)
        || !(context.getContext(JspContext.class) instanceof PageContext page)) {
      return null;
    }
    Object value =
        base == null
            ? find(context, use, page, name)
            : ImplicitMaps.read(context, use, page, (Map<?, ?>) base, name);
    context.setPropertyResolved(value != null || base != null);
    return value;
  }

  /** The request and session report their own reads. */
  private static @Nullable Object find(
      ELContext context, BlockContext use, PageContext page, String name) {
    Object value = use.watch().read(page, name);
    if (value != null) {
      return value;
    }
    value = page.findAttribute(name);
    Object shared = page.getServletContext().getAttribute(name);
    if (value == shared) {
      use.watch().reads.read(new Input(Input.Kind.APPLICATION_ATTRIBUTE, name), shared);
    }
    if (value == null) {
      value = use.state.unwatched(() -> context.getELResolver().getValue(context, null, name));
      if (value != null && !(value instanceof ELClass)) {
        // A named bean from CDI or the like.
        BlockContext.readUnseen(use.watch().reads, name);
      }
    }
    return value;
  }

  /** Records {@code pageContext.getAttribute('x')}, {@code pageScope.get('x')} and the like. */
  @Override
  public @Nullable Object invoke(
      ELContext context,
      @Nullable Object base,
      @Nullable Object method,
      Class<?> @Nullable [] types,
      @Nullable Object @Nullable [] arguments) {
    if (base != null
        && arguments != null
        && arguments.length > 0
        && arguments[0] instanceof String name) {
      if (base instanceof JspContext || ImplicitMaps.isOne(base)) {
        LoopStatus status =
            Statuses.of(getValue(context, base instanceof JspContext ? null : base, name));
        Statuses.readWhole(status);
        context.setPropertyResolved(false);
      }
    }
    return null;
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
