package dev.dollhouse.scenarios.findings;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.scenarios.models.Product;
import dev.dollhouse.scenarios.site.Controller;
import java.util.ArrayList;
import java.util.Map;
import java.util.UUID;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.security.web.csrf.DefaultCsrfToken;

/** Blocks that are used as meant, over a first crawl in which all is a miss, and a second. */
interface HealthyScenarios extends InDevMode {
  private void crawlTwice(
      int requests, String view, IntFunction<String> suffix, IntFunction<Map<String, ?>> model) {
    crawl(requests, view, suffix, model);
    Findings.assertFound(cache());
    crawl(requests, view, suffix, model);
    assertQuiet();
  }

  @ParameterizedTest
  @ValueSource(strings = {"model", "entity", "record"})
  default void aCardForEachProductInAPaginatedList(String shape) {
    crawlTwice(
        14,
        page(block("", "Page [[${number}]]" + cards("", "[[${p.name}]]"))),
        n -> "?page=" + n,
        n -> Map.of("number", n, "items", Shelves.page(n, id -> Shelves.shaped(shape, id))));
  }

  @ParameterizedTest
  @CsvSource({"model, /", "entity, ?id=", "record, /"})
  default void aCardOnEachDetailPage(String shape, String prefix) {
    crawlTwice(
        55,
        blockPage("", "[[${p.name}]] [[${title}]]"),
        n -> prefix + n,
        n -> Map.of("p", Shelves.shaped(shape, n), "title", "About tea " + n));
  }

  @ParameterizedTest
  @ValueSource(strings = {"/", "?id=", "?productId="})
  default void aCardByIdAndTimeOfChangeOnDetailPages(String prefix) {
    crawlTwice(
        14,
        blockPage(key("id", "changed"), "[[${name}]]"),
        n -> prefix + (5000 + n),
        n ->
            Map.of(
                "id", 5000L + n, "changed", clock().instant().minusMillis(n), "name", "Tea " + n));
  }

  @Test
  default void aCardByIdInALoopThatIsNotCached() {
    crawlTwice(
        14,
        page(each("p", "items", block(key("p"), "[[${p}]]"))),
        n -> "?page=" + n,
        n -> Map.of("items", Shelves.page(n, id -> new UUID(id, id))));
  }

  @Test
  default void aCardThatLinksToItsOwnPage() {
    String view = blockPage("", "[[${p.name}]] [[${link}]]");

    crawlTwice(
        12,
        view,
        n -> "/" + n,
        n -> Map.of("p", Shelves.product(n), "link", "/pages/" + view + "/" + n));
  }

  @Test
  default void mostProductsHaveNoReviews() {
    crawlTwice(
        14,
        blockPage("", "Reviews: " + each("r", "p.reviews", "[[${r.text}]]")),
        n -> "/" + n,
        n -> Map.of("p", n == 2 ? Shelves.product(n) : new Product(n, 1, "Tea")));
  }

  @Test
  default void aMenuForEachRoleAndAHeaderForEachUser() {
    String view =
        page(
            block("vary=\"role\"", adminCheck())
                + "\n"
                + block("vary=\"user\"", userName() + " [[${name}]]"));

    for (int n = 0; n < 30; n++) {
      String name = "user" + n % 15;
      user(name, n % 3 == 0 ? "admin" : "editor")
          .get(view, Map.of("name", name))
          .shows((n % 3 == 0) + " " + name + " " + name);
    }

    assertQuiet();
  }

  @Test
  default void nestedDollsThatAreEditedAndPurged() {
    String view =
        blockPage(
            "tags=\"catalog\"",
            cards("", "[[${p.name}]]" + each("r", "p.reviews", block("", "[[${r.text}]]"))));
    var items = new ArrayList<>(Shelves.page(1, Shelves::product));

    for (int edit = 2; edit < 14; edit++) {
      items.set(0, new Product(1, edit, "Edit " + edit));
      assertThat(guest().get(view, Map.of("items", items)).html()).startsWith("Edit " + edit);
      cache().invalidate(edit % 2 == 0 ? "catalog" : "review/3");
      guest().get(view).wasMiss();
      guest().get(view).wasHit();
    }

    assertQuiet();
  }

  @Test
  default void aHoleAndAFormInASharedBlock() {
    String view = blockPage("", hole() + " [[${_csrf.token}]]");
    Controller guarded =
        request -> {
          request.setAttribute(
              "_csrf", new DefaultCsrfToken("X-CSRF-TOKEN", "_csrf", request.getHeader("X-Token")));
          return Map.of();
        };

    for (int n = 0; n < 14; n++) {
      user("user" + n)
          .header("X-Token", "token" + n)
          .get(view, guarded)
          .shows("Hello user" + n + " token" + n);
    }

    assertQuiet();
  }

  @Test
  default void guestPages() {
    String view = page("guest/product", "[[${p.name}]] " + block("", "Footer"));

    crawlTwice(
        14, view, n -> "/" + n + "?utm_source=mail" + n, n -> Map.of("p", Shelves.product(n)));
    crawlTwice(14, view, n -> "/1?page=" + n, n -> Map.of("p", Shelves.product(n)));
  }
}
