package dev.dollhouse.internal.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.reflect.Reflection;
import dev.dollhouse.internal.block.PageSpec;
import dev.dollhouse.internal.block.Policy;
import dev.dollhouse.testservers.Fuzz;
import jakarta.servlet.http.HttpServletResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** No response header breaks a page, or makes it last longer than its rule says. */
class FreshnessFuzzTest {
  private static final Duration TTL = Duration.ofHours(1);
  private static final Instant NOW = Instant.parse("2030-01-31T08:30:00Z");
  private static final PageSpec RULE =
      new PageSpec(
          "/",
          new Policy(TTL, Duration.ZERO, null, List.of()),
          state -> true,
          null,
          Set.of(200),
          false,
          false,
          false);

  @Test
  void cacheControl() {
    Fuzz.texts("public, max-age=60", "s-maxage = \"90\"", "no-cache=\"a, b\"")
        .forEach(
            text -> {
              staysWithinTheRule(Map.of("Cache-Control", text));
              assertThat(freshness(Map.of("Cache-Control", text + ", Private")).obstacle().detail())
                  .contains("private");
            });
  }

  @Test
  void expires() {
    Fuzz.texts("Thu, 31 Jan 2030 09:00:00 GMT", "-1")
        .forEach(text -> staysWithinTheRule(Map.of("Expires", text)));
  }

  @Test
  void date() {
    Fuzz.texts(
            "Thu, 31 Jan 2030 08:29:30 GMT",
            "Thursday, 31-Jan-30 08:29:30 GMT",
            "Thu Jan 31 08:29:30 2030")
        .forEach(
            text ->
                staysWithinTheRule(
                    Map.of("Expires", "Thu, 31 Jan 2030 09:00:00 GMT", "Date", text)));
  }

  @Test
  void age() {
    Fuzz.texts("30", "-2147483648")
        .forEach(text -> staysWithinTheRule(Map.of("Cache-Control", "max-age=60", "Age", text)));
  }

  private static void staysWithinTheRule(Map<String, String> headers) {
    Freshness freshness = freshness(headers);
    assertThat(freshness.ttl()).isBetween(Duration.ZERO, TTL);
    assertThat(freshness.ttl().isZero()).isEqualTo(freshness.obstacle() != null);
  }

  private static Freshness freshness(Map<String, String> headers) {
    HttpServletResponse response =
        Reflection.newProxy(
            HttpServletResponse.class,
            (proxy, method, arguments) -> {
              String value = headers.get((String) arguments[0]);
              return method.getName().equals("getHeader")
                  ? value
                  : Stream.ofNullable(value).toList();
            });
    return Freshness.of(RULE, response, headers.get("Expires"), headers.get("Date"), NOW);
  }
}
