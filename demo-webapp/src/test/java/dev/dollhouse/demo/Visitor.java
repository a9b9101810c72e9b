package dev.dollhouse.demo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.CookieManager;
import java.net.HttpCookie;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jsoup.nodes.FormElement;

/** Someone with a browser: keeps cookies, follows redirects and fills in forms. */
final class Visitor {
  private static final Duration TIMEOUT = Duration.ofMinutes(1);

  private final CookieManager cookies = new CookieManager();
  private final HttpClient client =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .cookieHandler(cookies)
          .followRedirects(HttpClient.Redirect.NORMAL)
          .build();
  private final URI shop;

  Visitor(URI shop) {
    this.shop = shop;
  }

  Visitor signIn(String name, String password) throws Exception {
    Page home = submit(get("/sign-in"), Map.of("name", name, "password", password));
    assertThat(home.text(".account b")).isEqualTo(name);
    return this;
  }

  Page get(String path) throws Exception {
    return send(HttpRequest.newBuilder(shop.resolve(path)));
  }

  /** Asks with one more header, and leaves the body undecoded. */
  HttpResponse<byte[]> getBytes(String path, String header, String value) throws Exception {
    return client.send(
        HttpRequest.newBuilder(shop.resolve(path)).header(header, value).timeout(TIMEOUT).build(),
        HttpResponse.BodyHandlers.ofByteArray());
  }

  /** Submits the page's main form, with some of its fields changed. */
  Page submit(Page page, Map<String, String> changes) throws Exception {
    return submit(page, "main form", changes);
  }

  Page submit(Page page, String selector, Map<String, String> changes) throws Exception {
    FormElement form = page.html().expectForm(selector);
    Map<String, String> fields = new HashMap<>();
    form.formData().forEach(field -> fields.put(field.key(), field.value()));
    fields.putAll(changes);
    return post(form.hasAttr("action") ? form.attr("action") : page.url().toString(), fields);
  }

  Page post(String path, Map<String, String> fields) throws Exception {
    String body =
        fields.entrySet().stream()
            .map(field -> field.getKey() + "=" + URLEncoder.encode(field.getValue(), UTF_8))
            .collect(joining("&"));
    return send(
        HttpRequest.newBuilder(shop.resolve(path))
            .header("Content-Type", "application/x-www-form-urlencoded")
            .POST(HttpRequest.BodyPublishers.ofString(body)));
  }

  /** The CSRF token of a visitor who has signed in. */
  String token() throws Exception {
    return get("/").token();
  }

  List<String> cookies() {
    return cookies.getCookieStore().getCookies().stream().map(HttpCookie::getValue).toList();
  }

  private Page send(HttpRequest.Builder request) throws Exception {
    return new Page(
        client.send(request.timeout(TIMEOUT).build(), HttpResponse.BodyHandlers.ofString()));
  }
}
