package dev.dollhouse.thymeleaf;

import static dev.dollhouse.thymeleaf.Fixture.TICK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.thymeleaf.Fixture.Language;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A block that calls {@code #ctx.getVariableNames()} is keyed by which variables exist. */
class VariableNamesTest {
  private static final String CACHED = "cache:ttl=\"1h\" cache:ignore=\"probe\"";

  @ParameterizedTest
  @EnumSource
  void anotherSetOfNamesIsAMissAndAnotherValueIsAHit(Language language) {
    Fixture fixture = new Fixture(language).page("<p " + CACHED + ">" + shows("sale") + "</p>");

    assertThat(fixture.render("sale", 1)).isEqualTo("<p>true</p>");
    assertThat(fixture.render("other", 1)).isEqualTo("<p>false</p>");
    assertThat(fixture.render("sale", 2)).isEqualTo("<p>true</p>");
    assertThat(fixture.render("other", 2)).isEqualTo("<p>false</p>");
    assertThat(fixture.probe.calls).as("renders").hasValue(2);
  }

  @ParameterizedTest
  @EnumSource
  void eachItemOfALoopIsKeyedByItsOwnNames(Language language) {
    Fixture fixture =
        new Fixture(language)
            .page(
                "<p th:each=\"x : ${xs}\" th:with=\"${x}=1\" "
                    + CACHED
                    + ">"
                    + shows("sale")
                    + "</p>");

    assertThat(fixture.render("xs", List.of("sale", "other"))).isEqualTo("<p>true</p><p>false</p>");
    assertThat(fixture.render("xs", List.of("other", "sale"))).isEqualTo("<p>false</p><p>true</p>");
    assertThat(fixture.probe.calls).as("renders").hasValue(2);
  }

  @ParameterizedTest
  @EnumSource
  void theBlockAroundIsKeyedByTheNamesToo(Language language) {
    Fixture fixture =
        new Fixture(language)
            .page("<div " + CACHED + "><p " + CACHED + ">" + shows("sale") + "</p></div>");

    for (int i = 0; i < 2; i++) {
      assertThat(fixture.render("sale", 1)).isEqualTo("<div><p>true</p></div>");
      assertThat(fixture.render()).isEqualTo("<div><p>false</p></div>");
    }
    assertThat(fixture.probe.calls).as("renders").hasValue(2);
  }

  /**
   * Returns a body that counts its renders, and writes whether a variable exists. It calls the
   * getter, since Thymeleaf reads {@code #ctx.variableNames} as a variable of that name.
   */
  private static String shows(String variable) {
    return "[[${#ctx.getVariableNames().contains('" + variable + "')}]]" + TICK;
  }
}
