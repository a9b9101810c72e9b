package dev.dollhouse.internal.dev.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.dollhouse.FragmentCache;
import dev.dollhouse.internal.dev.DevModeTracker;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Answers a developer's own requests for {@code /_dollhouse}. */
public final class DevPage {
  private static final String PATH = "/_dollhouse";
  private static final String JSON_PATH = PATH + "/report.json";

  private final FragmentCache cache;
  private final Actions actions;
  private final AccessGuard guard = new AccessGuard();

  /**
   * The outcome of the last action, kept until the page that it redirects to shows it. The redirect
   * keeps a reload from repeating the action.
   */
  private final AtomicReference<Outcome> pending = new AtomicReference<>(Outcome.NONE);

  private DevPage(FragmentCache cache, DevModeTracker tracker) {
    this.cache = cache;
    this.actions = new Actions(cache, tracker);
  }

  /** Returns null unless the cache is in dev mode. */
  public static @Nullable DevPage of(FragmentCache cache) {
    return cache.engine().inspector() instanceof DevModeTracker tracker
        ? new DevPage(cache, tracker)
        : null;
  }

  /** Answers the request, or returns false and leaves it untouched. */
  public boolean serve(ServletRequest anyRequest, ServletResponse anyResponse) throws IOException {
    if (anyRequest.getDispatcherType() != DispatcherType.REQUEST
        || !(anyRequest instanceof HttpServletRequest request)
        || !(anyResponse instanceof HttpServletResponse response)) {
      return false;
    }
    String path = request.getServletPath() + requireNonNullElse(request.getPathInfo(), "");
    boolean json = path.equals(JSON_PATH);
    if (!(json || path.equals(PATH) || path.equals(PATH + '/')) || !AccessGuard.isDirect(request)) {
      return false;
    }
    AccessGuard.protect(response, Layout.STYLE_HASH);
    var forms = new Forms(request.getServletContext().getContextPath() + PATH, guard.token());
    String method = request.getMethod();
    if (method.equals("GET") || method.equals("HEAD")) {
      if (json) {
        send(response, "application/json", Json.of(cache.report()));
      } else {
        show(response, forms, pending.getAndSet(Outcome.NONE));
      }
    } else if (method.equals("POST") && !json) {
      act(request, response, forms);
    } else {
      response.setStatus(HttpServletResponse.SC_METHOD_NOT_ALLOWED);
      response.setHeader("Allow", json ? "GET, HEAD" : "GET, HEAD, POST");
    }
    return true;
  }

  private void act(HttpServletRequest request, HttpServletResponse response, Forms forms)
      throws IOException {
    request.setCharacterEncoding(UTF_8.name());
    if (!AccessGuard.isSameOrigin(request)) {
      response.setStatus(HttpServletResponse.SC_FORBIDDEN);
      send(response, "text/plain", "Nothing was done: the form was sent from another site.");
    } else if (!guard.hasToken(request)) {
      response.setStatus(HttpServletResponse.SC_FORBIDDEN);
      show(
          response,
          forms,
          Outcome.failed(
              "Nothing was done: the form was out of date, as it is after a restart. Try again."));
    } else {
      Outcome outcome =
          actions.run(
              requireNonNullElse(request.getParameter(Forms.ACTION), ""),
              requireNonNullElse(request.getParameter(Forms.VALUE), ""));
      if (outcome.failed()) {
        response.setStatus(HttpServletResponse.SC_BAD_REQUEST);
        show(response, forms, outcome);
      } else {
        pending.set(outcome);
        response.setStatus(HttpServletResponse.SC_SEE_OTHER);
        response.setHeader("Location", forms.outcomeUrl());
      }
    }
  }

  private void show(HttpServletResponse response, Forms forms, Outcome outcome) throws IOException {
    send(response, "text/html", Layout.of(cache.report(), cache.engine(), forms, outcome));
  }

  private static void send(HttpServletResponse response, String type, String text)
      throws IOException {
    byte[] body = text.getBytes(UTF_8);
    response.setContentType(type + ";charset=UTF-8");
    response.setContentLength(body.length);
    response.getOutputStream().write(body);
  }
}
