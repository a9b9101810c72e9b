package dev.dollhouse.scenarios.site;

import jakarta.servlet.http.HttpServletRequest;
import java.util.Map;

/**
 * A test's controller, which runs before a view renders. Pass one to {@link Visitor#get(String,
 * Controller)}.
 */
@FunctionalInterface
public interface Controller {
  /** Returns the view's variables. */
  Map<String, ?> handle(HttpServletRequest request) throws Exception;
}
