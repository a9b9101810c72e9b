package dev.dollhouse.jsp;

import dev.dollhouse.internal.block.NotCached;
import dev.dollhouse.internal.read.Result;
import jakarta.el.ELContext;
import jakarta.el.ExpressionFactory;
import jakarta.el.FunctionMapper;
import jakarta.el.ValueExpression;
import jakarta.el.ValueReference;
import jakarta.servlet.jsp.JspContext;
import jakarta.servlet.jsp.PageContext;
import org.apache.el.lang.EvaluationContext;
import org.apache.el.lang.ExpressionBuilder;
import org.apache.el.parser.Node;
import org.jspecify.annotations.Nullable;

/** An expression that reports its reads whenever a block's body evaluates it. */
@SuppressWarnings("serial") // writeReplace serializes the container's own expression instead.
final class RecordedExpression extends ValueExpression {
  private final ExpressionFactory factory;
  private final ELContext madeIn;
  private final @Nullable FunctionMapper functions;
  private final String text;
  private final Class<?> type;
  private final Node syntax;
  private final ValueUse use;
  private @Nullable ValueExpression original;

  /**
   * Creates an expression.
   *
   * @param factory the container's own factory
   * @param known what the page's class file says about this text, or null
   */
  RecordedExpression(
      ExpressionFactory factory,
      ELContext context,
      String text,
      Class<?> type,
      @Nullable PageExpression known) {
    this.factory = factory;
    this.madeIn = context;
    this.functions = context.getFunctionMapper();
    this.text = text;
    this.type = type;
    // Creating the container's expression checks the syntax and captures variable mappings. Neither
    // is needed if Jasper has checked the text and evaluates it at once.
    if (known == null || !known.isImmediate) {
      original = factory.createValueExpression(context, text, type);
    }
    this.syntax = known == null ? ExpressionBuilder.createNode(text) : known.syntax();
    this.use = known == null ? ValueUse.Simple.ANY : known.useHere();
  }

  private ValueExpression original() {
    if (original == null) {
      var context = new EvaluationContext(madeIn, functions, madeIn.getVariableMapper());
      original = factory.createValueExpression(context, text, type);
    }
    return original;
  }

  @Override
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // As the method is declared.
  public <T> @Nullable T getValue(ELContext context) {
    BodyRecorder body = BodyRecorder.current();
    if (body == null || !(context.getContext(JspContext.class) instanceof PageContext page)) {
      return original().getValue(context);
    }
    try {
      var evaluation = new Evaluation(body, page, context, functions);
      Result result = evaluation.evaluate(text, syntax, type);
      return (T) use.take(result, evaluation);
    } catch (RuntimeException e) {
      // A tag such as c:catch may swallow the error. The output would then depend on a failure that
      // no key holds.
      body.render.refuse(NotCached.NOTHING_TO_FIX);
      throw e;
    }
  }

  @Override
  public void setValue(ELContext context, @Nullable Object value) {
    original().setValue(context, value);
  }

  @Override
  public boolean isReadOnly(ELContext context) {
    return original().isReadOnly(context);
  }

  @Override
  public Class<?> getType(ELContext context) {
    return original().getType(context);
  }

  @Override
  public Class<?> getExpectedType() {
    return type;
  }

  @Override
  public @Nullable ValueReference getValueReference(ELContext context) {
    return original().getValueReference(context);
  }

  @Override
  public String getExpressionString() {
    return text;
  }

  @Override
  public boolean isLiteralText() {
    return original().isLiteralText();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof RecordedExpression recorded && original().equals(recorded.original());
  }

  @Override
  public int hashCode() {
    return original().hashCode();
  }

  private Object writeReplace() {
    return original();
  }
}
