package dev.dollhouse.thymeleaf;

import com.google.common.base.Splitter;
import dev.dollhouse.internal.store.Segment;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.thymeleaf.context.IEngineContext;
import org.thymeleaf.standard.expression.VariableExpression;

/**
 * Gives a hole the {@code th:object} of a cached form around it. Spring binds {@code th:field} by
 * that attribute's expression, so the entry keeps the expression and each request has its own
 * object.
 */
final class FormObject {
  /** Where Spring's dialect keeps the expression. */
  static final String VARIABLE = "springBoundObjectExpression";

  /**
   * The name of the hole's argument that holds the expression. No template variable can have this
   * name.
   */
  private static final String ARGUMENT = "dev.dollhouse.form-object";

  private static final Pattern PATH = Pattern.compile("\\w+(\\.\\w+)*");

  private FormObject() {}

  /** If the context is inside a form, adds the form's expression to a hole's arguments. */
  static void keep(IEngineContext context, Map<String, @Nullable Object> arguments) {
    if (context.getVariable(VARIABLE) instanceof VariableExpression object) {
      arguments.put(ARGUMENT, object.getExpression());
    }
  }

  /**
   * Binds the form again if a block had bound it. Also selects its object, if the expression is a
   * path such as {@code order.address} from a variable that the request still has.
   */
  static void restore(Segment.Hole hole, IEngineContext context) {
    if (hole.hidden().contains(VARIABLE)
        && hole.arguments().get(ARGUMENT) instanceof String source) {
      var object = new VariableExpression(source);
      context.setVariable(VARIABLE, object);
      String path = source.strip();
      if (PATH.matcher(path).matches()
          && !hole.hidden().contains(Splitter.on('.').splitToList(path).get(0))) {
        context.setSelectionTarget(object.execute(context));
      }
    }
  }
}
