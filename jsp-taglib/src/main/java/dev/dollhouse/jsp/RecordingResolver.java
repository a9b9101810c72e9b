package dev.dollhouse.jsp;

import dev.dollhouse.internal.block.LazyValue;
import dev.dollhouse.internal.block.OpaqueCode;
import dev.dollhouse.internal.read.Result;
import dev.dollhouse.internal.store.Input;
import jakarta.el.ELClass;
import jakarta.el.ELContext;
import jakarta.servlet.ServletContext;
import jakarta.servlet.jsp.JspContext;
import jakarta.servlet.jsp.PageContext;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Keys the variables of the expressions that no {@link Evaluation} follows: lambdas, and those that
 * a tag evaluates by itself, as {@code spring:eval} does. Each variable is keyed whole, since any
 * part of it may be used.
 *
 * <p>EL asks every resolver about every name and property of every page. To add only one resolver,
 * this class also does the work of {@link LazyResolver}.
 */
final class RecordingResolver extends LazyResolver {
  @Override
  public @Nullable Object getValue(
      ELContext context, @Nullable Object base, @Nullable Object property) {
    if ((base != null && !ImplicitMaps.isImplicitMap(base)) || !(property instanceof String name)) {
      return null;
    }
    BodyRecorder body = BodyRecorder.current();
    if (body == null || !(context.getContext(JspContext.class) instanceof PageContext page)) {
      return super.getValue(context, base, property);
    }
    Object value =
        base == null
            ? find(context, body, page, name)
            : ImplicitMaps.read(context, body, page, (Map<?, ?>) base, name);
    Object loaded = value instanceof LazyValue<?> lazy ? lazy.forView() : value;
    context.setPropertyResolved(value != null || base != null);
    return loaded;
  }

  private static @Nullable Object find(
      ELContext context, BodyRecorder body, PageContext page, String name) {
    Result attribute = body.attributes.find(page, name);
    Object value =
        body.attributes.isToken(name)
                || attribute.value() instanceof LazyValue
                || (attribute.value() != null && body.resolvers.isEmpty())
            ? attribute.value()
            : body.state.unwatched(() -> context.getELResolver().getValue(context, null, name));
    body.reads.whole(attribute);
    body.render.ranUnseenCode();
    if (value != null
        && !(value instanceof ELClass)
        && (attribute.value() == null || body.engine.environment().isService(value))) {
      body.reads.ran(
          new OpaqueCode(name, "a bean in a lambda or in a tag's own expression", false));
    }
    return value;
  }

  /** Records {@code pageContext.getAttribute('x')}, {@code param.get('x')} and the like. */
  @Override
  public @Nullable Object invoke(
      ELContext context,
      @Nullable Object base,
      @Nullable Object method,
      Class<?> @Nullable [] types,
      @Nullable Object @Nullable [] arguments) {
    if (base == null
        || arguments == null
        || arguments.length == 0
        || !(arguments[0] instanceof String name)) {
      return null;
    }
    BodyRecorder body = BodyRecorder.current();
    if (body != null && String.valueOf(method).matches("(get|find)Attribute.*")) {
      if (base instanceof PageContext page) {
        body.reads.whole(body.attributes.find(page, name));
      }
      if (base instanceof PageContext || base instanceof ServletContext) {
        body.reads.whole(body.attributes.read(body.page, Input.Kind.APPLICATION_ATTRIBUTE, name));
      }
    } else if (ImplicitMaps.isImplicitMap(base)) {
      var unused = getValue(context, base, name);
      context.setPropertyResolved(false);
    }
    return null;
  }
}
