package dev.dollhouse.internal.block;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DependenciesTest {
  @Test
  void mergingKeepsEveryTagAndTemplateAndTheEarliestTimes() {
    Dependencies merged =
        Dependencies.onData(List.of("a", "b"), 10, 40, 6)
            .merge(
                List.of(
                    Dependencies.onData(List.of("b", "c"), 20, 30, 5),
                    Dependencies.onTemplate("card", "1"),
                    Dependencies.LINKS,
                    Dependencies.NONE));

    assertThat(merged)
        .isEqualTo(new Dependencies(List.of("a", "b", "c"), Map.of("card", "1"), true, 10, 30, 5));
  }
}
