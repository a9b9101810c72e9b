package dev.dollhouse.scenarios.pages;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.scenarios.site.Jetty;
import dev.dollhouse.scenarios.site.Tomcat;
import dev.dollhouse.scenarios.site.Warnings;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A response's wrapper passes these setters straight on, unless it overrides each one. */
class ResponseSettersTest {
  private Shop shop;

  private void open(String container) throws Exception {
    Warnings.take();
    shop = new Shop(container.equals("Tomcat") ? new Tomcat() : new Jetty());
  }

  @AfterEach
  void close() throws Exception {
    shop.application.close();
  }

  private Reply get(String path) {
    return shop.application.guest().get(path);
  }

  @ParameterizedTest
  @ValueSource(strings = {"Tomcat", "Jetty"})
  void aPageIgnoresACharsetThatComesAfterItsWriter(String container) throws Exception {
    open(container);
    String path =
        shop.page(
            "plain",
            (request, response) -> {
              Handler.html(response, "Grüße");
              response.setCharacterEncoding(ISO_8859_1);
            });

    for (Reply reply : List.of(get(path).wasStored(), get(path).wasHit())) {
      assertThat(reply.bytes()).isEqualTo("Grüße".getBytes(UTF_8));
      assertThat(reply.header("Content-Type")).isEqualToIgnoringCase("text/html;charset=UTF-8");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"Tomcat", "Jetty"})
  void aCharsetSetInABlockIsOnEveryResponse(String container) throws Exception {
    open(container);
    String path = block("response.setCharacterEncoding(java.nio.charset.StandardCharsets.UTF_16);");

    for (int visit = 0; visit < 3; visit++) {
      assertThat(get(path).header("Content-Type")).endsWithIgnoringCase("charset=UTF-16");
    }
    assertThat(Warnings.take()).anyMatch(warning -> warning.contains("changes the response"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"Tomcat", "Jetty"})
  void aBlockThatSetsTrailersIsNotStored(String container) throws Exception {
    open(container);

    get(block("response.setTrailerFields(java.util.Map::of);")).hasStatus(200);

    assertThat(Warnings.take()).anyMatch(warning -> warning.contains("changes the response"));
  }

  /** Returns the path of a JSP, under no page rule, with a block that runs the code. */
  private String block(String code) throws Exception {
    return shop.jsp(
        "account",
        "<%@ page session='false' %><cache:fragment ttl='1h'><% "
            + code
            + " %>Hello</cache:fragment>");
  }
}
