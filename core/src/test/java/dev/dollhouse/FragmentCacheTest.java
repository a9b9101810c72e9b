package dev.dollhouse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dollhouse.internal.settings.Setting;
import dev.dollhouse.internal.settings.Settings;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FragmentCacheTest {
  record Review(Long id) {}

  private final FragmentCache.Builder builder = FragmentCache.builder().release("test");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      dollhouse.max-memry  | 1MB    | dollhouse.max-memry is not a setting. Use one of: dollhouse.enabled
      dollhouse.max-memory | 64     | dollhouse.max-memory is not a size with a unit
      dollhouse.max-memory | 0MB    | dollhouse.max-memory is not more than zero
      dollhouse.enabled    | maybe  | dollhouse.enabled is neither true nor false
      dollhouse.store      | disk   | dollhouse.store is not a store
      dollhouse.namespace  | a:b    | dollhouse.namespace is not a name
      dollhouse.release    | ' '    | dollhouse.release is blank
      """)
  void aBadSettingIsRefusedByName(String name, String value, String message) {
    assertThatThrownBy(() -> builder.set(name, value))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining(message);
  }

  @Test
  void settingsAreReadAsPeopleTypeThem() {
    builder
        .set("DOLLHOUSE_ENABLED", " False\r\n")
        .set("dollhouse.Store", "Memory")
        .set(" dollhouse.roles ", "b ,\r\n a\nc");
    try (FragmentCache cache = builder.build()) {
      assertThat(cache.engine().settings().enabled()).isFalse();
      assertThat(cache.engine().settings().visitors().roles()).containsExactly("a", "b", "c");
    }
    assertThat(Setting.MAX_MEMORY.bytes("1.5 gb")).isEqualTo(3L << 29);
    assertThat(Setting.MAX_MEMORY.bytes("64M")).isEqualTo(64L << 20);
  }

  @Test
  void onlySettingsAreTakenFromTheEnvironment() {
    assertThat(
            Settings.among(
                Map.of(
                    "PATH",
                    "/bin",
                    "DOLLHOUSE_MAX_MEMORY",
                    "1MB",
                    "DOLLHOUSE_PORT_80_TCP",
                    "x",
                    "DOLLHOUSE_SERVICE_PORT",
                    "80")))
        .isEqualTo(Map.of("dollhouse.max-memory", "1MB"));
  }

  @Test
  void aPartCannotTakeAKnownName() {
    assertThatThrownBy(() -> builder.part("User", request -> 1))
        .hasMessageContaining("\"User\" is taken");
  }

  @Test
  void aBadTargetIsRefusedBeforeAnythingIsPurged() {
    try (FragmentCache cache = builder.build()) {
      assertThatThrownBy(() -> cache.invalidate("a", new Review(null)))
          .hasMessageContaining("Review has no id");
      assertThatThrownBy(() -> cache.invalidate("a", null))
          .hasMessageContaining("Cannot invalidate null");
      assertThatThrownBy(() -> cache.invalidate("x".repeat(1001)))
          .hasMessageContaining("limit is 1000");
      assertThatThrownBy(() -> cache.invalidateMatching(" ")).hasMessageContaining("blank");
      assertThat(cache.invalidate(new Review(1L), List.of("a"), Review.class))
          .isEqualTo(PurgeStatus.ACCEPTED);
    }
  }
}
