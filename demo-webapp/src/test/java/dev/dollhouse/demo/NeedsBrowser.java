package dev.dollhouse.demo;

import java.lang.reflect.Method;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Skips a class's tests without a browser, and names them, since Maven only counts skips. */
final class NeedsBrowser implements ExecutionCondition {
  private static final String REASON =
      "chromium or chromedriver is not on PATH (scripts/test installs them on Debian)";

  @Override
  public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
    if (Browser.isInstalled()) {
      return ConditionEvaluationResult.enabled("A browser is installed");
    }
    Class<?> tests = context.getRequiredTestClass();
    for (Method method : tests.getDeclaredMethods()) {
      if (method.isAnnotationPresent(Test.class)) {
        System.out.printf("Skipped %s.%s: %s%n", tests.getSimpleName(), method.getName(), REASON);
      }
    }
    return ConditionEvaluationResult.disabled(REASON);
  }
}
