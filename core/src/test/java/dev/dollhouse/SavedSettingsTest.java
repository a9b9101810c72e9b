package dev.dollhouse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.dollhouse.internal.block.Durations;
import dev.dollhouse.internal.block.EngineSettings;
import dev.dollhouse.internal.block.Options;
import dev.dollhouse.internal.purge.Purge;
import dev.dollhouse.internal.settings.Settings;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Settings and options as editors save them and people paste them mean the same as clean ones. */
class SavedSettingsTest {
  enum Habit {
    CRLF(text -> text.replace("\n", "\r\n") + "\r\n"),
    CR(text -> text.replace('\n', '\r') + '\r'),
    BYTE_ORDER_MARK(text -> '\ufeff' + text),
    STRAY_SPACES(text -> " \t" + text.replace(" ", " \t ") + "  "),
    NON_BREAKING_SPACES(text -> (' ' + text + ' ').replace(' ', '\u00a0')),
    IDEOGRAPHIC_SPACES(text -> (' ' + text + ' ').replace(' ', '\u3000'));

    @SuppressWarnings("ImmutableEnumChecker") // The functions have no state.
    private final UnaryOperator<String> change;

    Habit(UnaryOperator<String> change) {
      this.change = change;
    }

    String save(String text) {
      return change.apply(text);
    }
  }

  private static final Map<String, String> SETTINGS =
      Map.of(
          "dollhouse.enabled", "false",
          "dollhouse.store", "memory",
          "dollhouse.max-memory", "1 MB",
          "dollhouse.namespace", "shop",
          "dollhouse.purge-again-after", "1 minute and 5 seconds",
          "dollhouse.roles", "admin, 店長\nредактор",
          "dollhouse.pages", "/ 5 m\n/家具/* 1 hour tags = Möbel + 椅子 params= ignore-no-cache");

  @ParameterizedTest
  @EnumSource
  void settings(Habit habit) {
    Map<String, String> saved = new HashMap<>();
    SETTINGS.forEach(
        (name, value) -> saved.put(habit.save(name.toUpperCase(Locale.ROOT)), habit.save(value)));

    assertThat(meaningOf(saved)).usingRecursiveComparison().isEqualTo(meaningOf(SETTINGS));
  }

  @ParameterizedTest
  @EnumSource
  void options(Habit habit) {
    assertThat(Durations.of("ttl", habit.save("1\nHOUR and\n30 Min"))).hasMinutes(90);
    assertThat(Options.vary(habit.save("USER,\nHeader : X-Plan Größe"), Set.of("größe")))
        .isEqualTo(Options.vary("user,header:x-plan,größe", Set.of("größe")));
    assertThat(Options.ignore(habit.save("a,\n商品 b"))).containsExactly("a", "b", "商品");
    assertThat(Options.until(habit.save("2030-01-31 09:00Z"))).isEqualTo("2030-01-31T09:00:00Z");
    assertThat(Options.until(habit.save(""))).isNull();
    assertThat(Options.flag(habit.save("TRUE"))).isTrue();
    assertThat(Purge.pattern(habit.save("МЕБЕЛЬ/*"))).isEqualTo(Purge.pattern("мебель/*"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          dollhouse.roles                    | "admin, editor"
          dollhouse.roles                    | admin, 'editor'
          dollhouse.roles                    | [admin, editor]
          dollhouse.token-attributes         | "token"
          dollhouse.guest.cookies            | “seen-banner”
          dollhouse.guest.session-attributes | "theme"
          dollhouse.enabled                  | "false"
          dollhouse.mode                     | "dev"
          dollhouse.store                    | "memory"
          dollhouse.max-memory               | "1MB"
          dollhouse.namespace                | "shop"
          dollhouse.purge-again-after        | "5s"
          dollhouse.pages                    | "/ 5m"
          dollhouse.pages                    | / 5m tags="catalog"
          """)
  void quotesAreRefusedWithTheNameOfTheSetting(String name, String value) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> meaningOf(Map.of(name, value)))
        .withMessageContaining(name);
  }

  @ParameterizedTest
  @CsvSource({"X-Trace", "headers:X-Trace", "cookie:", "header:X Trace", "'address, ip'"})
  void whatIsNoPartOfARequestIsRefusedWithTheFormsToWrite(String value) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> meaningOf(Map.of("dollhouse.guest.ignore", value)))
        .withMessageContainingAll(
            "dollhouse.guest.ignore", "header:NAME, cookie:NAME, param:NAME or address");
  }

  private static List<?> meaningOf(Map<String, String> values) {
    try (FragmentCache cache = FragmentCache.builder(Settings.among(values)).release("1").build()) {
      EngineSettings settings = cache.engine().settings();
      return List.of(
          settings.enabled(),
          settings.namespace(),
          settings.purgeAgainAfter(),
          settings.visitors().roles(),
          settings.pages());
    }
  }
}
