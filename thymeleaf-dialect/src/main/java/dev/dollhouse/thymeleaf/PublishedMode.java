package dev.dollhouse.thymeleaf;

import dev.dollhouse.internal.key.Fields;
import java.lang.reflect.Field;
import java.util.Arrays;
import org.thymeleaf.standard.expression.StandardExpressionExecutionContext;

/**
 * The restrictions that an expression runs under, in a form that can be sent to other nodes: the
 * name of Thymeleaf's constant for them.
 */
record PublishedMode(String name, boolean converts) {
  static PublishedMode of(StandardExpressionExecutionContext mode) {
    Field constant =
        Arrays.stream(StandardExpressionExecutionContext.class.getFields())
            .filter(field -> Fields.get(field, mode) == mode.withoutTypeConversion())
            .findFirst()
            .orElseThrow();
    return new PublishedMode(constant.getName(), mode.getPerformTypeConversion());
  }

  StandardExpressionExecutionContext restore() throws ReflectiveOperationException {
    var mode =
        (StandardExpressionExecutionContext)
            StandardExpressionExecutionContext.class.getField(name).get(null);
    return converts ? mode.withTypeConversion() : mode;
  }
}
