package dev.dollhouse.internal.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dollhouse.FragmentCache;
import dev.dollhouse.internal.cdn.Cloudflare;
import dev.dollhouse.internal.cdn.Fastly;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Reads the settings for a CDN. None is contacted. */
class CdnChoiceTest {
  private static final String ZONE = "023e105f4ecef8ad9ca31a8372d0c353";

  @Test
  void urlsAreReadAsPeopleTypeThem() {
    assertThat(
            CdnChoice.of(
                    "\uFEFF Varnish://Edge_1:6081/ ,\r\n varnish://[::1]:80,varnish://edge_1:6081\n")
                .open(""))
        .containsOnlyKeys("varnish://edge_1:6081", "varnish://[::1]:80");
    assertThat(CdnChoice.of("FASTLY://SU1z0").open("t").get("fastly://SU1z0"))
        .isInstanceOf(Fastly.class);
    assertThat(
            CdnChoice.of("cloudflare://" + ZONE.toUpperCase(Locale.ROOT))
                .open("t")
                .get("cloudflare://" + ZONE))
        .isInstanceOf(Cloudflare.class);
    assertThat(CdnChoice.of(" None\n").open("")).isEmpty();
    assertThat(CdnChoice.token(" abc-1\r\n")).isEqualTo("abc-1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ''                            | is blank
          akamai://s3cret               | is no CDN
          http://edge:6081              | is no CDN
          varnish://a:1, b:2            | is no CDN
          varnish://edge                | host and port
          varnish://edge:65536          | host and port
          varnish://me:s3cret@edge:6081 | host and port
          fastly://s3cret@SU1z0         | dollhouse.cdn.token
          cloudflare://shop.example     | not its domain
          varnish://a:1, fastly://SU1z0 | several kinds
          "varnish://a:1"               | quotes
          fastly://SU1z0                | Set dollhouse.cdn.token
          """)
  void aBadValueNamesTheFixAndIsNotQuoted(String value, String fix) {
    assertThatThrownBy(() -> CdnChoice.of(value).open(""))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContainingAll("dollhouse.cdn", fix)
        .hasMessageNotContaining("s3cret");
  }

  @ParameterizedTest
  @ValueSource(strings = {"Bearer s3cret", "\"s3cret\"", "s3cret\r\nHost: x", "s3crét"})
  void aBadTokenIsNotQuoted(String token) {
    assertThatThrownBy(() -> CdnChoice.token(token))
        .hasMessageContainingAll("dollhouse.cdn.token", "bare token")
        .hasMessageNotContaining("s3cr");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "/a 1h cdn",
        "/a 1 h  CDN\r\n",
        "/a 1h cdn tags=b",
        "/a 1h params= cdn",
        "/a 1h tags=b cdn"
      })
  void aRuleWithCdnNeedsOneToBeNamed(String rule) {
    FragmentCache.Builder builder =
        FragmentCache.builder(Map.of("dollhouse.release", "1", "dollhouse.pages", rule));

    assertThatThrownBy(builder::build).hasMessageContainingAll("/a has cdn", "Set dollhouse.cdn");

    try (FragmentCache cache = builder.set("DOLLHOUSE_CDN", "none").build()) {
      assertThat(cache.engine().cdn()).isNull();
      assertThat(cache.engine().settings().pages().get(0).policy().ttl()).hasHours(1);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"/a 1h tags=cdn", "/a 1h tags = cdn", "/a 1h tags=b + cdn"})
  void aTagMayBeCalledCdn(String rule) {
    try (FragmentCache cache =
        FragmentCache.builder(Map.of("dollhouse.release", "1", "dollhouse.pages", rule)).build()) {
      assertThat(cache.engine().settings().pages().get(0).policy().tags()).contains("cdn");
    }
  }
}
