package dev.dollhouse.internal.mvc;

import jakarta.servlet.http.HttpServletRequest;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.servlet.HandlerMapping;
import org.springframework.web.servlet.function.HandlerFunction;

/** Finds the controller method that Spring MVC has chosen for a request. */
public final class SpringHandlers {
  private SpringHandlers() {}

  /** Tells whether Spring MVC has chosen a functional route for the request. */
  public static boolean isFunction(HttpServletRequest request) {
    return request.getAttribute(HandlerMapping.BEST_MATCHING_HANDLER_ATTRIBUTE)
        instanceof HandlerFunction;
  }

  /** Returns the controller method, or null if none has been chosen yet. */
  public static @Nullable Method of(HttpServletRequest request) {
    return request.getAttribute(HandlerMapping.BEST_MATCHING_HANDLER_ATTRIBUTE)
            instanceof HandlerMethod handler
        ? handler.getMethod()
        : null;
  }
}
