package dev.dollhouse.scenarios.site;

import jakarta.servlet.http.HttpServletRequest;
import java.util.Map;

/** What an application does before its view renders. */
@FunctionalInterface
public interface Controller {
  /** Returns the view's variables. */
  Map<String, ?> handle(HttpServletRequest request) throws Exception;
}
