package dev.dollhouse.benchmarks.servlet;

import java.lang.reflect.Proxy;
import java.util.Map;

/** Implements a wide servlet interface from the few answers that the benchmarks need. */
final class FixedAnswers {
  private FixedAnswers() {}

  /** Returns an instance that answers the named methods, and throws for any other. */
  static <T> T of(Class<T> type, Map<String, Object> answers) {
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (proxy, method, arguments) -> {
              Object answer = answers.get(method.getName());
              if (answer == null) {
                throw new UnsupportedOperationException(
                    "The in-memory " + type.getSimpleName() + " lacks " + method.getName());
              }
              return answer;
            }));
  }
}
