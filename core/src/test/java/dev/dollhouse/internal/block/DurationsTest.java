package dev.dollhouse.internal.block;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DurationsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "90s|90",
        "5M|300",
        "1h30m|5400",
        "7d|604800",
        "pt1h|3600",
        "P1D|86400",
        "1 Hour|3600",
        "1 hour, 30 minutes|5400",
        "1 hour and 1 sec|3601",
        "1.5h|5400",
        "30d|2592000",
        "2 weeks|1209600",
        "'\u00a01\u00a0h\r\n'|3600"
      })
  void readsWhatPeopleWrite(String text, long seconds) {
    assertThat(Durations.of("ttl", text)).hasSeconds(seconds);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "60",
        "1h30",
        "0s",
        "-5m",
        "PT-1H",
        "PT0S",
        "P1M",
        "30d1s",
        "1 month",
        "h",
        "999999999999w",
        "1,5h"
      })
  void refusesTheRest(String text) {
    assertThatThrownBy(() -> Durations.of("ttl", text))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageStartingWith("ttl=");
  }
}
