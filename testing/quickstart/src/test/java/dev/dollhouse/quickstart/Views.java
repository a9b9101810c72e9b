package dev.dollhouse.quickstart;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;

/** What a view made from the README's templates must do, in any project. */
final class Views {
  /** One body serves every block: it names the product in a loop, and greets outside one. */
  static final String HTML_BODY = "<b>[[${p == null} ? 'Welcome' : ${p.name}]]</b>";

  static final String JSP_BODY = "<b>${empty p ? 'Welcome' : p.name}</b>";
  private static final Pattern BODY = Pattern.compile("<b>(.*?)</b>");

  private static final HttpClient CLIENT = HttpClient.newHttpClient();

  private Views() {}

  /** Only a hit can show the old name of a product that was renamed without a new version. */
  static void checkCaching(URI view) throws Exception {
    String first = get(view, "wood=Oak&version=1&cart=0");
    assertThat(bodies(first)).as("%s", view).containsExactly("Welcome", "Oak chair", "Oak table");
    assertThat(first).doesNotContain("cache:", "th:each");

    assertThat(get(view, "wood=Elm&version=1&cart=0")).as("a hit in %s", view).isEqualTo(first);
    assertThat(get(view, "wood=Elm&version=2&cart=0"))
        .as("a new version in %s", view)
        .isEqualTo(first.replace("Oak", "Elm"));
  }

  static void checkHole(URI view) throws Exception {
    assertThat(get(view, "wood=Ash&version=3&cart=1")).contains("Ash chair", "1 in your cart");
    assertThat(get(view, "wood=Yew&version=3&cart=2")).contains("Ash chair", "2 in your cart");
  }

  static void checkPage(URI view) throws Exception {
    String query = "wood=Fir&version=4&cart=0";
    assertThat(get(view, query)).contains("Fir chair");
    assertThat(send(view, query).headers().firstValue("Cache-Status")).hasValue("Dollhouse; hit");
  }

  static String get(URI view, String query) throws Exception {
    return send(view, query).body();
  }

  private static HttpResponse<String> send(URI view, String query) throws Exception {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(view + "?" + query))
            .timeout(Duration.ofMinutes(1))
            .build();
    HttpResponse<String> response = CLIENT.send(request, HttpResponse.BodyHandlers.ofString());
    assertThat(response.statusCode()).as("%s", response.body()).isEqualTo(200);
    return response;
  }

  private static List<String> bodies(String page) {
    return BODY.matcher(page).results().map(match -> match.group(1)).toList();
  }
}
