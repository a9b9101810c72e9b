package dev.dollhouse.scenarios.manual;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dollhouse.Codec;
import dev.dollhouse.FragmentCache;
import dev.dollhouse.ValueCache;
import dev.dollhouse.scenarios.models.Product;
import dev.dollhouse.scenarios.models.Report;
import dev.dollhouse.scenarios.site.Site;
import dev.dollhouse.scenarios.site.Warnings;
import dev.dollhouse.testservers.Example;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Runs the examples of what goes into a key, and of what is said about a bad one. */
public class KeysManualTest extends InThymeleaf {
  private BiFunction<Integer, String, Object> products;

  @Override
  protected void configure(FragmentCache.Builder builder) {
    products =
        Example.in("docs/keys.md", "implements CacheKeyed")
            .java()
            .importing(Article.class)
            .given("builder", builder)
            .run("(BiFunction<Integer, String, Object>) (n, name) -> new Product(1, n, name)");
    Example.in("docs/keys.md", "partForAll")
        .java()
        .importing(TenantContext.class)
        .given("builder", builder)
        .run();
  }

  @AfterEach
  void leaveTheTenant() {
    TenantContext.tenant = null;
  }

  @Test
  void aModelKeysByIdentityAndVersion() throws IOException {
    String view = view("model", "<cache:fragment ttl='1h'>[[${model}]]</cache:fragment>");
    BiFunction<Integer, String, Object> articles =
        (n, title) -> new Article("woods", Instant.ofEpochSecond(n), title);

    for (var models : List.of(products, articles)) {
      Object first = models.apply(1, "Oak");
      Object edited = models.apply(2, "Elm");
      guest().get(view, Map.of("model", first)).wasMiss();
      guest().get(view, Map.of("model", models.apply(1, "Elm"))).shows(first.toString()).wasHit();
      guest().get(view, Map.of("model", edited)).shows(edited.toString()).wasMiss();
    }
  }

  @Test
  void onePartCountsWhereItIsNamedAndTheOtherEverywhere() throws IOException {
    String view =
        view("parts", "<b cache:ttl='1h' cache:vary='currency'></b>\n<i cache:ttl='1h'></i>");

    guest().cookie("currency", "EUR").get(view).hadHits(0);
    guest().cookie("currency", "EUR").get(view).wasHit();
    guest().cookie("currency", "USD").get(view).rendered("parts.html:1");
    TenantContext.tenant = "other";
    guest().cookie("currency", "EUR").get(view).hadHits(0);
  }

  @Test
  void theWarningAboutAnOpaqueValue() throws IOException {
    String view =
        view(
            "shop/sidebar",
            "\n".repeat(11) + "<b cache:ttl='1h' cache:vary='user'>[[${stats.text}]]</b>");

    guest().get(view, Map.of("stats", new Report("visits", () -> "7"))).shows("<b>7</b>");

    assertThat(Warnings.take())
        .containsExactly(
            Example.in("docs/keys.md", "has no cache")
                .replace("com.shop.Stats", Report.class.getName())
                .message());
  }

  @Test
  void theWarningAboutALoaderThatReadsTheUser() throws IOException {
    var current = new AtomicReference<HttpServletRequest>();
    ValueCache<String, String> orders =
        cache()
            .values("orders", Codec.text(), Duration.ofHours(1))
            .build(key -> current.get().getRemoteUser());
    String view = view("orders", "[[${orders}]]");

    for (String name : List.of("ann", "ben")) {
      user(name)
          .get(
              view,
              request -> {
                current.set(request);
                return Map.of("orders", orders.get("open"));
              })
          .shows(name);
    }

    assertThat(Warnings.take())
        .containsExactly(Example.in("docs/values.md", "A value of orders").message());
  }

  @Test
  void theAssertionAcceptsOnlyTheFindingsThatItNames() throws Exception {
    try (Site dev = deploy(Site.Filters.REGISTERED, builder -> builder.mode("dev"))) {
      var check =
          Example.in("docs/report.md", "assertNoFindings")
              .java()
              .taking("cache", FragmentCache.class);
      dev.write(
          "accepted.html",
          """
          <b cache:ttl="1h">[[${#http.header('X-Theme')}]]</b>
          <i cache:ttl="1h" cache:name="footer" cache:key="${product}">Since 1903</i>
          """);
      for (int id = 0; id < 12; id++) {
        dev.guest().get("accepted", Map.of("product", new Product(id, 1, "Chair"))).succeeded();
      }
      assertThat(dev.cache().report().findings())
          .extracting(finding -> finding.id())
          .containsExactlyInAnyOrder("undeclared-input", "same-content");
      check.accept(dev.cache());

      dev.write("shop/footer.html", "\n\n<footer cache:ttl='1h' cache:vary='url'></footer>");
      dev.guest().get("shop/footer").succeeded();
      assertThatThrownBy(() -> check.accept(dev.cache())).hasMessageContaining("unbounded-key");
      assertThat(Warnings.take())
          .contains(Example.in("docs/report.md", "[unbounded-key]").message());
    }
  }

  public record Article(String slug, Instant editedAt, String title) {
    public String getSlug() {
      return slug;
    }

    public Instant getEditedAt() {
      return editedAt;
    }
  }

  public static final class TenantContext {
    private static volatile String tenant;

    private TenantContext() {}

    public static String current() {
      return tenant;
    }
  }
}
