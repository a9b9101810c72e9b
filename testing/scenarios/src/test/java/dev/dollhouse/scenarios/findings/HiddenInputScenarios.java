package dev.dollhouse.scenarios.findings;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.scenarios.site.Controller;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What a block depends on without saying so. */
interface HiddenInputScenarios extends InDevMode {
  @Test
  default void aForgottenUserIsFoundAndLeaksNothing() {
    String view = blockPage("", userName());

    for (String name : List.of("ann", "ben", "ann", "ben")) {
      user(name).get(view).shows(name);
    }

    assertOnly("undeclared-input", "`user`", "vary=\"user\"");
  }

  @Test
  default void aForgottenRole() {
    user("ann", "admin").get(blockPage("", adminCheck())).shows("true");

    assertOnly("undeclared-input", "`role admin`", "vary=\"role\"");
  }

  @Test
  default void aForgottenParameter() {
    guest().get(blockPage("", "[[${param.sort}]]") + "?sort=price").shows("price");

    assertOnly("undeclared-input", "vary=\"param:sort\"");
  }

  @Test
  default void aParameterInTheKeyIsDeclared() {
    String view = blockPage(key("param.page"), "[[${param.page}]]");

    browse(view, n -> "?page=" + n, n -> Map.of());
    browse(view, n -> "?page=" + n, n -> Map.of());

    assertQuiet();
  }

  @Test
  default void aGetterOfAnOpaqueValueIsNoFinding() {
    browse(
        page(block("", "[[${stats.text}]]") + cards("", "[[${p.text}]]")),
        n -> "/" + n,
        n ->
            Map.of(
                "stats",
                new Shelves.Service(() -> "7 sold"),
                "items",
                Shelves.page(1, id -> new Shelves.Service(() -> "Tea " + id))));
    assertQuiet();
  }

  @Test
  default void anOpaqueValueThatNarrowsTheBlock() {
    browse(
        blockPage("", handOn("stats")),
        n -> "/" + n,
        n -> Map.of("stats", new Shelves.Service(() -> "7 sold")));
    assertOnly("opaque-value", "per visitor and URL", "`stats`", "ignore=\"stats\"");
  }

  @Test
  default void anOpaqueValueInTheKey() {
    browse(
        blockPage(key("stats"), "[[${stats.text}]]"),
        n -> "",
        n -> Map.of("stats", new Shelves.Service(() -> "7 sold")));
    assertOnly("opaque-value", "not cached", "its key", "a property such as an id");
  }

  @Test
  default void anOpaqueValueThatKeepsALoopOutOfTheCache() {
    browse(
        page(cards("", handOn("p"))),
        n -> "",
        n -> Map.of("items", Shelves.page(1, id -> new Shelves.Service(() -> "Tea"))));
    assertOnly("opaque-value", "not cached", "`p`");
  }

  @Test
  default void aSlowCallThatEveryHitRepeats() {
    browse(blockPage("", "[[${rates.text}]]"), n -> "", n -> Map.of("rates", slowly(() -> "1.1")));
    assertOnly("costly-call", "`rates.text` on every hit, and that is slow", "ignore=\"rates\"");
  }

  @Test
  default void aSlowCallThatAsksForTheUserIsNotToBeIgnored() {
    String view = blockPage("", "[[${inbox.text}]]");
    for (int n = 0; n < 5; n++) {
      user("ann")
          .get(
              view,
              request -> Map.of("inbox", slowly(() -> request.getRemoteUser().length() + " new")))
          .shows("3 new");
    }
    assertThat(Findings.assertFound(cache(), "costly-call").get(0).fix())
        .contains("vary=\"user\"")
        .doesNotContain("ignore");
  }

  private Shelves.Service slowly(Supplier<String> source) {
    return new Shelves.Service(
        () -> {
          clock().advance(Duration.ofMillis(50));
          return source.get();
        });
  }

  @Test
  default void aThreadLocalIsFoundByTheNextVisitorWhoGetsTheRightPage() {
    String view = blockPage("ignore=\"tenant\"", "Shop of [[${tenant.text}]]");
    var current = new ThreadLocal<String>();
    Controller tenant =
        request -> {
          current.set(request.getHeader("X-Tenant"));
          return Map.of("tenant", new Shelves.Service(current::get));
        };

    user("ann").header("X-Tenant", "Acme").get(view, tenant).shows("Shop of Acme");
    user("ben").header("X-Tenant", "Bolt").get(view).shows("Shop of Bolt");

    assertOnly("wrong-hit", "The hit has “Shop of Acme” where a render gives “Shop of Bolt”");
  }

  @Test
  default void aBeanBehindTheCardsOfALoop() {
    String view = page(cards("ignore=\"rates\"", "[[${p.name}]]:[[${rates.text}]];"));
    var rate = new AtomicReference<>("1.1");
    Map<String, ?> model =
        Map.of("items", List.of(Shelves.product(1)), "rates", new Shelves.Service(rate::get));
    guest().get(view, model).shows("Tea 1:1.1;");

    rate.set("1.2");

    assertThat(Stream.generate(() -> guest().get(view).html()).limit(4)).contains("Tea 1:1.2;");
    assertOnly("wrong-hit", "1.1", "1.2");
  }

  @Test
  default void theClock() {
    browse(
        blockPage("ignore=\"clock\"", "[[${clock.text}]]"),
        n -> "",
        n -> {
          clock().advance(Duration.ofSeconds(1));
          return Map.of("clock", new Shelves.Service(() -> clock().instant().toString()));
        });

    assertOnly("wrong-hit", "the clock");
  }
}
