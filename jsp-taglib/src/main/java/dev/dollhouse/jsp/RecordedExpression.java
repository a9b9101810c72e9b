package dev.dollhouse.jsp;

import dev.dollhouse.internal.block.NotCached;
import dev.dollhouse.internal.read.Result;
import jakarta.el.ELContext;
import jakarta.el.FunctionMapper;
import jakarta.el.ValueExpression;
import jakarta.el.ValueReference;
import jakarta.servlet.jsp.JspContext;
import jakarta.servlet.jsp.PageContext;
import org.jspecify.annotations.Nullable;

/** An expression that reports its reads whenever a block's body evaluates it. */
@SuppressWarnings("serial") // The container's own expression is written instead.
final class RecordedExpression extends ValueExpression {
  private final ValueExpression expression;
  private final @Nullable FunctionMapper functions;
  private final ValueUse use;

  RecordedExpression(ValueExpression expression, @Nullable FunctionMapper functions, ValueUse use) {
    this.expression = expression;
    this.functions = functions;
    this.use = use;
  }

  @Override
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // As the method is declared.
  public <T> @Nullable T getValue(ELContext context) {
    BodyRecorder body = BodyRecorder.current();
    if (body == null || !(context.getContext(JspContext.class) instanceof PageContext page)) {
      return expression.getValue(context);
    }
    try {
      var evaluation = new Evaluation(body, page, context, functions);
      Result result = evaluation.evaluate(getExpressionString(), getExpectedType());
      return (T) use.take(result, evaluation);
    } catch (RuntimeException e) {
      // A tag may catch it, and then the output depends on what no key holds.
      body.render.refuse(NotCached.NOTHING_TO_FIX);
      throw e;
    }
  }

  @Override
  public void setValue(ELContext context, @Nullable Object value) {
    expression.setValue(context, value);
  }

  @Override
  public boolean isReadOnly(ELContext context) {
    return expression.isReadOnly(context);
  }

  @Override
  public Class<?> getType(ELContext context) {
    return expression.getType(context);
  }

  @Override
  public Class<?> getExpectedType() {
    return expression.getExpectedType();
  }

  @Override
  public @Nullable ValueReference getValueReference(ELContext context) {
    return expression.getValueReference(context);
  }

  @Override
  public String getExpressionString() {
    return expression.getExpressionString();
  }

  @Override
  public boolean isLiteralText() {
    return expression.isLiteralText();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof RecordedExpression recorded && expression.equals(recorded.expression);
  }

  @Override
  public int hashCode() {
    return expression.hashCode();
  }

  private Object writeReplace() {
    return expression;
  }
}
