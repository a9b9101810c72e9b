package dev.dollhouse.thymeleaf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MistakesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      textBlock =
          """
          <cache:fragment>x</cache:fragment>                       # ttl is missing
          <cache:fragment vary="user">x</cache:fragment>           # ttl="1h"
          <p cache:vary="user">x</p>                               # ttl is missing
          <p cache:vary="user" th:replace="~{}">x</p>              # ttl is missing
          <p cache:ttl>x</p>                                       # ttl is missing
          <p cache:ttl="60">x</p>                                  # Write 60s
          <p cache:ttl="0s">x</p>                                  # not more than zero
          <p cache:ttl="-1h">x</p>                                 # not more than zero
          <p cache:ttl="31d">x</p>                                 # 30d or less
          <p cache:ttl="soon">x</p>                                # 1h30m
          <p cache:ttl="${nothing}">x</p>                          # ttl gave null
          <p cache:ttl="${60}">x</p>                               # has no unit
          <p cache:ttl="1h" cache:stale="5">x</p>                  # stale="5" has no unit
          <p cache:ttl="1h" cache:until="friday">x</p>             # not an instant
          <p cache:ttl="1h" cache:vary="usr">x</p>                 # "usr". Use one of: user, role
          <p cache:ttl="1h" cache:vary="param:">x</p>              # param:NAME
          <p cache:ttl="1h" cache:tll="1h">x</p>                   # cache:tll is not an attribute
          <p data-cache-tll="1h">x</p>                             # data-cache-tll is not an attribute
          <cache:fragment ttl="1h" class="a">x</cache:fragment>    # class is not an attribute
          <cache:fragmnt ttl="1h">x</cache:fragmnt>                # Use <cache:fragment>
          <p cache:ttl="1h" data-cache-ttl="2h">x</p>              # ttl is given twice
          <p cache:ttl="1h" cache:ignore="${a}">x</p>              # names of variables
          <p cache:ttl="1h" cache:if="signedIn">x</p>              # if="${signedIn}"
          <p cache:ttl="1h" cache:name="${a}">x</p>                # computed names go in tags
          <p cache:ttl="1h" cache:key="${a">x</p>                  # is not an expression
          <p cache:ttl="1h" cache:tags="${probe}">x</p>            # has no id
          """)
  void namesThePlaceAndTheFix(String markup, String fix) {
    Fixture fixture = new Fixture().template("shop/side.html", "<div>\n" + markup + "</div>");
    assertThatThrownBy(() -> fixture.engine.process("shop/side.html", fixture.context()))
        .hasStackTraceContaining("shop/side.html:2: ")
        .hasStackTraceContaining(fix);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ttl=\"1H\" vary=\"User, Role\"",
        "TTL=\" 1 hour \" VARY=\"user,\r\n  header: X-Plan ,\"",
        "ttl=\"PT1H\" tags=\"Catalog, category-${id}, ${id}\" name=\" Side bar \"",
        "ttl=\"${hour}\" key=\"${id}, 'a, b', fixed, ${ {1,2} }\" if=\"${id} gt 0\" until=\"2031-01-01 10:00\""
      })
  void acceptsOptionsAsPeopleTypeThem(String options) {
    Fixture fixture =
        new Fixture()
            .page(
                "<cache:fragment "
                    + options
                    + " ignore=\"probe\">x"
                    + Fixture.TICK
                    + "</cache:fragment>");
    for (int i = 0; i < 2; i++) {
      assertThat(fixture.render("id", 7, "hour", Duration.ofHours(1))).isEqualTo("x");
    }
    assertThat(fixture.probe.calls).hasValue(1);
  }

  @Test
  void anErrorInTheBodyKeepsItsLine() {
    Fixture fixture = new Fixture().page("<p cache:ttl=\"1h\">\n\n<b th:text=\"${a.b}\"></b></p>");
    assertThatThrownBy(fixture::render).hasStackTraceContaining("line 3");
  }

  @Test
  void theNamespaceIsRemovedAndCustomElementsAreLeft() {
    Fixture fixture =
        new Fixture()
            .page(
                "<html xmlns:cache=\"https://dollhouse.dev\"><cache-status>ok</cache-status></html>");
    assertThat(fixture.render()).isEqualTo("<html><cache-status>ok</cache-status></html>");
  }
}
