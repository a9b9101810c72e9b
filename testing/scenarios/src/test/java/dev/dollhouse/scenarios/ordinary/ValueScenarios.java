package dev.dollhouse.scenarios.ordinary;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.scenarios.models.Profile;
import dev.dollhouse.scenarios.site.OnSite;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.springframework.data.domain.PageImpl;
import org.springframework.data.domain.PageRequest;

/** Records, beans and containers, built anew for each request as controllers build them. */
interface ValueScenarios extends OnSite {
  /** Where an order is. One constant has a body, and so a class of its own. */
  enum State {
    OPEN,
    SENT {
      @Override
      public String toString() {
        return "on its way";
      }
    }
  }

  /** One line of an order. */
  record Line(String item, BigDecimal price) {}

  /** A record of the kinds of value that view models hold. */
  record Order(UUID id, State state, LocalDate placed, Optional<String> note, List<Line> lines) {}

  @Test
  default void recordsAreSharedWhileTheirContentIsEqual() {
    isSharedByContent(
        "order",
        price ->
            Map.of(
                "order",
                new Order(
                    new UUID(0, 1),
                    State.SENT,
                    LocalDate.of(2030, 3, 1),
                    Optional.of("Ring twice"),
                    List.of(new Line("Bed", new BigDecimal(price))))));
  }

  @Test
  default void beansAreSharedWhileTheirContentIsEqual() {
    isSharedByContent("profile", plan -> Map.of("profile", new Profile("Ann", plan)));
  }

  @Test
  default void mapsSetsAndArraysAreSharedWhileTheirContentIsEqual() {
    isSharedByContent(
        "stock",
        size ->
            Map.of(
                "stock",
                new TreeMap<>(Map.of("beds", new TreeSet<>(Set.of("0", size)))),
                "aisles",
                new int[] {3, 4}));
  }

  @Test
  default void springDataPagesAreSharedWhileTheirContentIsEqual() {
    isSharedByContent(
        "results",
        total -> {
          var content = List.of(new Profile("Ann", "basic"));
          long elements = new BigDecimal(total).longValue();
          return Map.of("page", new PageImpl<>(content, PageRequest.of(0, 1), elements));
        });
  }

  @Test
  default void aFragmentIsSharedByPagesThatPassItEqualArguments() {
    user("ann")
        .get("badge-one", Map.of("profile", new Profile("Ann", "gold")))
        .shows("<i>Ann, gold</i>");

    user("ben")
        .get("badge-two", Map.of("member", new Profile("Ann", "gold")))
        .shows("<p><i>Ann, gold</i></p>")
        .wasHit();
  }

  /** Takes a model that prints its argument somewhere deep inside. */
  private void isSharedByContent(String view, Function<String, Map<String, ?>> model) {
    String html = user("ann", "admin").get(view, model.apply("120")).wasMiss().html();
    assertThat(html).contains("120");

    user("ben").get(view + "?from=mail", model.apply("120")).shows(html).wasHit();
    guest().get(view, model.apply("120")).shows(html).wasHit();
    guest().get(view, model.apply("340")).shows(html.replace("120", "340"));
  }
}
