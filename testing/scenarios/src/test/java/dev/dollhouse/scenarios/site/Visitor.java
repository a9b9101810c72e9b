package dev.dollhouse.scenarios.site;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Map;

/**
 * A browser whose responses also tell what the cache did.
 *
 * <p>A URL is either a view's name with an optional query, or a path that starts with a slash and
 * is relative to the application. A model or controller that is passed to {@code get} stays in
 * place for that view, for every visitor, until another replaces it or the site is reset.
 */
public final class Visitor extends Client<Visitor> {
  private final Routes routes;
  private final OutcomeFilter outcomes;

  Visitor(int port, Routes routes, OutcomeFilter outcomes) {
    super(port, Duration.ofSeconds(30));
    this.routes = routes;
    this.outcomes = outcomes;
  }

  @Override
  protected Visitor self() {
    return this;
  }

  /** Puts an attribute in this browser's session, starting one if need be. */
  public Visitor session(String name, String value) {
    get(SessionServlet.PATH + "?" + name + "=" + URLEncoder.encode(value, UTF_8)).succeeded();
    return this;
  }

  public Page get(String url) {
    return send("GET", url);
  }

  public Page get(String url, Map<String, ?> model) {
    return get(url, request -> model);
  }

  public Page get(String url, Controller controller) {
    routes.put(url, controller);
    return get(url);
  }

  public Page send(String method, String url) {
    String path = url.startsWith("/") ? url : Routes.PREFIX + url;
    HttpResponse<String> response =
        exchange(method, path, HttpResponse.BodyHandlers.ofString(UTF_8));
    String number =
        response
            .headers()
            .firstValue(OutcomeFilter.HEADER)
            .orElseThrow(() -> new AssertionError("The container answered: " + response.body()));
    return new Page(response, outcomes.await(number));
  }
}
