package dev.dollhouse.scenarios.site;

import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The controllers that the running test has put in front of its views. Both {@code /pages/a/b} and
 * {@code /pages/a/b/7} lead to the view {@code a/b}.
 */
public final class Routes {
  static final String PREFIX = "/pages/";

  private final Map<String, Controller> controllers = new ConcurrentHashMap<>();

  /** A view's name and its variables. */
  public record View(String name, Map<String, Object> model) {}

  /** Runs the controller for this request. */
  public View dispatch(HttpServletRequest request) throws ServletException {
    String path = request.getRequestURI();
    String name = viewOf(path.substring(Container.CONTEXT_PATH.length() + PREFIX.length()));
    try {
      Controller controller = controllers.getOrDefault(name, ignored -> Map.of());
      return new View(name, new HashMap<>(controller.handle(request)));
    } catch (Exception e) {
      throw new ServletException("The controller of " + name + " failed", e);
    }
  }

  void put(String url, Controller controller) {
    controllers.put(viewOf(url), controller);
  }

  void clear() {
    controllers.clear();
  }

  private static String viewOf(String url) {
    return url.replaceFirst("(/\\d+)?(\\?.*)?$", "");
  }
}
