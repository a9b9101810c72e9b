package dev.dollhouse.thymeleaf;

import static dev.dollhouse.thymeleaf.Fixture.TICK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.CacheKeyed;
import dev.dollhouse.thymeleaf.Fixture.Product;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.thymeleaf.TemplateEngine;
import org.thymeleaf.TemplateSpec;
import org.thymeleaf.context.LazyContextVariable;

/** Behaviour that needs no server: e-mails, reports and other renders outside a request. */
class WithoutRequestTest {
  private final Fixture fixture = new Fixture();

  @Test
  void aLazyVariableIsNeverLoadedForAKey() {
    fixture.page("<p cache:ttl=\"1h\"><b th:if=\"${admin}\" th:text=\"${secret}\"></b></p>");
    var loads = new AtomicInteger();
    Supplier<Object> lazy =
        () ->
            new LazyContextVariable<Integer>() {
              @Override
              protected Integer loadValue() {
                return loads.incrementAndGet();
              }
            };
    assertThat(fixture.render("admin", true, "secret", lazy.get())).isEqualTo("<p><b>1</b></p>");
    assertThat(fixture.render("admin", true, "secret", lazy.get())).isEqualTo("<p><b>2</b></p>");
    assertThat(fixture.render("admin", false, "secret", lazy.get())).isEqualTo("<p></p>");
    assertThat(loads).hasValue(2);
  }

  @Test
  void aLazyVariableThatTheKeyLoadsIsReadLikeAnyOther() {
    fixture.page(
        "<p cache:ttl=\"1h\" cache:key=\"${day.length()}\" cache:ignore=\"probe\">[[${day}]]"
            + TICK
            + "</p>");
    for (String day : List.of("Mon", "Tue", "Mon")) {
      var lazy =
          new LazyContextVariable<String>() {
            @Override
            protected String loadValue() {
              return day;
            }
          };
      assertThat(fixture.render("day", lazy)).isEqualTo("<p>" + day + "</p>");
    }
    assertThat(fixture.probe.calls).hasValue(2);
  }

  @Test
  void aCallOnAVariableIsMadeOnEveryRender() {
    fixture.page("<p cache:ttl=\"1h\">" + TICK + "</p>");
    assertThat(fixture.rendersLikeStock("page")).isEqualTo(2);
  }

  @Test
  void anOpaqueLoopVariableStopsAtTheBlockThatDefinesIt() {
    fixture.page(
        "<div cache:ttl=\"1h\" cache:ignore=\"probe\"><p th:each=\"x : ${ {probe, probe} }\" cache:ttl=\"1h\">[(${x.tick()})]</p></div>");
    assertThat(fixture.rendersLikeStock("page")).isEqualTo(2);
  }

  @Test
  void aBodyThatDrainsAListIsRenderedEachTime() {
    fixture.page("<p cache:ttl=\"1h\" th:text=\"${notes.remove(0)}\"></p>[[${notes.size()}]]");
    for (int i = 0; i < 3; i++) {
      assertThat(fixture.render("notes", new ArrayList<>(List.of("a")))).isEqualTo("<p>a</p>0");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "th:each=\"i : ${ {1} }\""})
  void aBodyThatOnlyLaterDrainsAListIsRenderedEachTimeItDoes(String loop) {
    fixture.page(
        "<p "
            + loop
            + " cache:ttl=\"1h\" th:text=\"${notes.size() > 1 ? notes.remove(0) : ''}\"></p>[[${notes}]]");
    assertThat(fixture.render("notes", new ArrayList<>(List.of("z")))).isEqualTo("<p></p>[z]");
    for (int i = 0; i < 3; i++) {
      assertThat(fixture.render("notes", new ArrayList<>(List.of("a", "b"))))
          .isEqualTo("<p>a</p>[b]");
      assertThat(fixture.render("notes", new ArrayList<>(List.of("b")))).isEqualTo("<p></p>[b]");
    }
  }

  @Test
  void aModelMayRenderABlockWhileItIsKeyed() {
    fixture.template("label", "<i cache:ttl=\"1h\">[[${n}]]</i>");
    fixture.page(
        "<p cache:ttl=\"1h\" cache:ignore=\"probe\">[[${a}]] [[${m.cacheId()}]]" + TICK + "</p>");
    var model = new Labelled(() -> fixture.engine.process("label", fixture.context("n", 1)));

    assertThat(fixture.rendersLikeStock("page", "a", "Ann", "m", model)).isEqualTo(1);
    assertThat(fixture.rendersLikeStock("page", "a", "Ben", "m", model)).isEqualTo(1);
    assertThat(fixture.rendersLikeStock("page", "a", "Ann", "m", model)).isZero();
  }

  public record Labelled(Supplier<String> label) implements CacheKeyed {
    @Override
    public Object cacheId() {
      return label.get();
    }

    @Override
    public Object cacheVersion() {
      return 1;
    }
  }

  @Test
  void aLoopRendersOnlyItsChangedItems() {
    fixture.page(
        "<p th:each=\"p : ${ps}\" cache:ttl=\"1h\" cache:ignore=\"probe\">[[${p.name}]]"
            + TICK
            + "</p>");
    var a = new Product(1, 1, "a");
    var b = new Product(2, 1, "b");
    assertThat(fixture.rendersLikeStock("page", "ps", List.of(a, b))).isEqualTo(2);
    assertThat(fixture.rendersLikeStock("page", "ps", List.of(b, a))).isZero();
    assertThat(fixture.rendersLikeStock("page", "ps", List.of(a, new Product(2, 2, "B"))))
        .isEqualTo(1);
    fixture.cache.invalidate(a);
    assertThat(fixture.rendersLikeStock("page", "ps", List.of(a))).isEqualTo(1);
  }

  @Test
  void editingAnIncludedTemplateShowsAndReloadingAloneDoesNot() {
    fixture.template("inner", "one").template("middle", "<i th:insert=\"~{inner}\"></i>");
    fixture.page(
        "<p cache:ttl=\"1h\" cache:ignore=\"probe\"><b cache:ttl=\"1h\" th:insert=\"~{${name}}\"></b>"
            + TICK
            + "</p>");
    assertThat(fixture.rendersLikeStock("page", "name", "middle")).isEqualTo(1);
    fixture.template("inner", "one");
    assertThat(fixture.rendersLikeStock("page", "name", "middle")).isZero();
    fixture.template("inner", "two");
    assertThat(fixture.rendersLikeStock("page", "name", "middle")).isEqualTo(1);
  }

  @Test
  void oneNameMayResolveDifferentlyForEachTenant() {
    for (String tenant : List.of("a", "b")) {
      fixture
          .template(tenant + "/page", "<p cache:ttl=\"1h\" th:insert=\"~{logo}\"></p>")
          .template(tenant + "/logo", tenant);
    }
    for (String tenant : List.of("a", "b", "a")) {
      assertThat(
              fixture.engine.process(
                  new TemplateSpec("page", Map.of("tenant", tenant)), fixture.context()))
          .isEqualTo("<p>" + tenant + "</p>");
    }
  }

  @Test
  void aTagIsTheSameHoweverItsAccentsWereTyped() {
    var model = new Labelled(() -> "Caf\u00e9");
    fixture.page(
        "<p cache:ttl=\"1h\" cache:tags=\"Mo\u0308bel\" cache:key=\"${m}\" cache:ignore=\"probe\">"
            + TICK
            + "</p>");
    assertThat(fixture.rendersLikeStock("page", "m", model)).isEqualTo(1);
    fixture.cache.invalidate("m\u00f6bel");
    assertThat(fixture.rendersLikeStock("page", "m", model)).isEqualTo(1);
    fixture.cache.invalidate("labelled/cafe\u0301");
    assertThat(fixture.rendersLikeStock("page", "m", model)).isEqualTo(1);
  }

  @Test
  void theDefaultNameIsTheTemplateAndLine() {
    fixture.page("\n<p cache:ttl=\"1h\" cache:ignore=\"probe\">" + TICK + "</p>");
    assertThat(fixture.rendersLikeStock("page")).isEqualTo(1);
    fixture.cache.invalidateMatching("page:2");
    assertThat(fixture.rendersLikeStock("page")).isEqualTo(1);
  }

  @Test
  void aDialectThatFindsNoCacheRendersUncached() {
    var engine = new TemplateEngine();
    engine.addDialect(new CacheDialect());
    for (int i = 1; i <= 2; i++) {
      assertThat(
              engine.process(
                  "<p cache:ttl=\"1h\" cache:ignore=\"*\">" + TICK + "</p>", fixture.context()))
          .isEqualTo("<p></p>");
      assertThat(fixture.probe.calls).hasValue(i);
    }
  }

  @Test
  void oneBlockMayHoldHolesOfTwoTemplateModes() {
    fixture
        .template("cart.js", "n = [#cache:hole][[${user}]][/cache:hole];")
        .template("badge", "<b>[[${user}]]</b>");
    fixture.page(
        "<p cache:ttl=\"1h\"><script th:insert=\"~{cart.js}\"></script>"
            + "<cache:hole><i th:insert=\"~{badge}\"></i></cache:hole></p>");
    for (String user : List.of("Ann", "Ben")) {
      assertThat(fixture.render("user", user))
          .isEqualTo("<p><script>n = \"%s\";</script><i><b>%s</b></i></p>", user, user);
    }
  }

  @Test
  void aNodeThatNeverRenderedTheBlockFindsItsHole() {
    fixture.template(
        "parts",
        "<i th:fragment=\"stock\" cache:hole th:with=\"id=${p.id}\">[[${id}]] for [[${user}]]</i>");
    fixture.page(
        "<p th:each=\"p : ${ps}\" cache:ttl=\"1h\" cache:ignore=\"probe\"><b th:replace=\"~{parts :: stock}\"></b>"
            + TICK
            + "</p>");
    List<Product> products = List.of(new Product(7, 1, "a"));
    assertThat(fixture.render("ps", products, "user", "Ann")).isEqualTo("<p><i>7 for Ann</i></p>");
    assertThat(
            fixture.anotherNode().process("page", fixture.context("ps", products, "user", "Ben")))
        .isEqualTo("<p><i>7 for Ben</i></p>");
    assertThat(fixture.probe.calls).hasValue(1);
  }
}
