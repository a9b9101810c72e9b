package dev.dollhouse.jsp;

import dev.dollhouse.internal.block.RequestState;
import jakarta.el.ELContext;
import jakarta.el.ELResolver;
import jakarta.el.ExpressionFactory;
import jakarta.el.MethodExpression;
import jakarta.el.ValueExpression;
import jakarta.servlet.jsp.JspContext;
import jakarta.servlet.jsp.PageContext;
import java.lang.reflect.Method;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Creates expressions that record their reads inside a block's body, and the container's own
 * expressions elsewhere.
 */
final class RecordingExpressionFactory extends ExpressionFactory {
  private final ExpressionFactory factory;

  RecordingExpressionFactory(ExpressionFactory factory) {
    this.factory = factory;
  }

  /** Jasper calls this each time that it comes to an expression. */
  @Override
  public ValueExpression createValueExpression(ELContext context, String text, Class<?> type) {
    RequestState state = RequestState.current();
    BodyRecorder body = BodyRecorder.of(state);
    // A deferred expression may be evaluated in a block that starts later.
    if (state == null
        || (body == null && !PageExpression.isDeferred(text))
        || context == null
        || !(context.getContext(JspContext.class) instanceof PageContext page)) {
      return factory.createValueExpression(context, text, type);
    }
    return new RecordedExpression(
        factory, context, text, type, body == null ? null : body.expression(page, text));
  }

  @Override
  public ValueExpression createValueExpression(@Nullable Object instance, Class<?> type) {
    return factory.createValueExpression(instance, type);
  }

  @Override
  public MethodExpression createMethodExpression(
      ELContext context, String text, @Nullable Class<?> type, Class<?> @Nullable [] parameters) {
    return factory.createMethodExpression(context, text, type, parameters);
  }

  @Override
  @SuppressWarnings("TypeParameterUnusedInFormals")
  public <T> T coerceToType(@Nullable Object value, Class<T> type) {
    return factory.coerceToType(value, type);
  }

  @Override
  public @Nullable ELResolver getStreamELResolver() {
    return factory.getStreamELResolver();
  }

  @Override
  public @Nullable Map<String, Method> getInitFunctionMap() {
    return factory.getInitFunctionMap();
  }
}
