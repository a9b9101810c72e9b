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

/** Gives a block's body expressions that report what they read. Others get the container's own. */
final class RecordingExpressionFactory extends ExpressionFactory {
  private final ExpressionFactory factory;

  RecordingExpressionFactory(ExpressionFactory factory) {
    this.factory = factory;
  }

  /** Jasper calls this each time that it comes to an expression. */
  @Override
  public ValueExpression createValueExpression(ELContext context, String text, Class<?> type) {
    ValueExpression expression = factory.createValueExpression(context, text, type);
    if (RequestState.current() == null) {
      return expression;
    }
    BodyRecorder body = BodyRecorder.current();
    // A deferred expression may be evaluated in a block that starts later.
    if ((body == null && !text.contains("#{"))
        || context == null
        || !(context.getContext(JspContext.class) instanceof PageContext page)) {
      return expression;
    }
    ValueUse use = body == null ? ValueUse.Simple.ANY : body.useOf(page, text);
    return new RecordedExpression(expression, context.getFunctionMapper(), use);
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
