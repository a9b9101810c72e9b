package dev.dollhouse.thymeleaf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dollhouse.LazyLoader;
import dev.dollhouse.internal.block.DataReads;
import dev.dollhouse.thymeleaf.Fixture.Language;
import dev.dollhouse.thymeleaf.Fixture.Product;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** {@code cache.lazy} without a web request or Spring's beans. */
class LazyTest {
  private static final AtomicInteger LOADS = new AtomicInteger();
  private static final String BLOCK = "<p cache:ttl=\"1h\">[[${text}]]</p>";

  private final Fixture fixture = new Fixture().page(BLOCK);

  /** Counts a load, and reports a query of a table. */
  private static <T> T query(T result) {
    LOADS.incrementAndGet();
    DataReads reads = DataReads.current();
    if (reads != null) {
      reads.add(tags -> tags.add("posts"));
    }
    return result;
  }

  /** Asserts the text of a render, and returns how many loads it made. */
  private int loadsOf(LazyLoader<?> loader, String text) {
    LOADS.set(0);
    assertThat(fixture.render("text", fixture.cache.lazy(loader)).replaceAll("<.*?>", ""))
        .isEqualTo(text);
    return LOADS.get();
  }

  private void isSaved(Supplier<LazyLoader<?>> loader, String text) {
    assertThat(loadsOf(loader.get(), text)).as("loads of a miss").isOne();
    assertThat(loadsOf(loader.get(), text)).as("loads of a hit").isZero();
  }

  @ParameterizedTest
  @EnumSource(Language.class)
  void itIsTheValueInEveryKindOfExpression(Language language) {
    var own = new Fixture(language);
    own.page(
        """
        <div cache:ttl="1h"><i th:each="p, s : ${all}" th:text="|${s.count} ${p.name}|"></i>
        <b th:object="${all[0]}" th:text="*{name}"></b><a th:href="@{http://shop.test/(n=${all.size()})}"></a>
        <u th:unless="${#lists.isEmpty(all)}" th:with="last=${all[1]}">[[${last.name}]]</u>
        <script th:inline="javascript">var n = [[${all.size()}]];</script></div>
        """);
    List<Product> all = List.of(new Product(1, 1, "Bed"), new Product(2, 1, "Cot"));
    String expected = own.stock.process("page", own.context("all", all));
    for (int loads : List.of(1, 0)) {
      LOADS.set(0);
      assertThat(own.render("all", own.cache.lazy(() -> query(all)))).isEqualTo(expected);
      assertThat(LOADS).hasValue(loads);
    }
    assertThat(own.stock.process("page", own.context("all", own.cache.lazy(() -> all))))
        .isEqualTo(expected);
  }

  @Test
  void aSecondBlockGetsTheTagsOfTheFirstOnesLoad() {
    fixture.page(BLOCK + '\n' + BLOCK);
    for (int count : List.of(1, 2)) {
      Stock.count = count;
      fixture.cache.invalidate("posts");
      isSaved(() -> () -> query(Stock.count), count + "\n" + count);
    }
  }

  @Test
  void aValueThatWasLoadedBeforeAPurgeIsNotStoredUnderItsCall() {
    Stock.count = 1;
    Supplier<Integer> early = stock();
    assertThat(early.get()).isOne();
    Stock.count = 2;
    fixture.cache.invalidate("posts");

    assertThat(fixture.render("text", early)).isEqualTo("<p>1</p>");
    assertThat(fixture.render("text", stock())).isEqualTo("<p>2</p>");
  }

  private Supplier<Integer> stock() {
    return fixture.cache.lazy(() -> query(Stock.count));
  }

  private static final class Stock {
    static int count;
  }

  @Test
  void aValueThatTheControllerHasChangedIsReadLikeAnyVariable() {
    for (String name : List.of("ann", "", "bob", "")) {
      Supplier<List<String>> names = fixture.cache.lazy(() -> new ArrayList<>(List.of("all")));
      if (!name.isEmpty()) {
        names.get().add(name);
      }
      assertThat(fixture.render("text", names))
          .isEqualTo(name.isEmpty() ? "<p>[all]</p>" : "<p>[all, " + name + "]</p>");
    }
  }

  @Test
  void methodReferencesAndAnonymousClassesAreKeyedByWhatTheyHold() {
    for (int page : List.of(1, 2)) {
      isSaved(() -> new Page(page)::text, "page " + page);
      isSaved(() -> anonymous(page), "item " + page);
    }
  }

  private record Page(int number) {
    String text() {
      return query("page " + number);
    }
  }

  private static LazyLoader<String> anonymous(int number) {
    return new LazyLoader<>() {
      @Override
      public String call() {
        return query("item " + number);
      }
    };
  }

  @Test
  void aHelperThatWrapsAnyLambdaKeepsThemApart() {
    Function<Supplier<String>, LazyLoader<?>> helper = supplier -> supplier::get;
    for (int page : List.of(1, 2)) {
      isSaved(() -> helper.apply(() -> query("new " + page)), "new " + page);
      isSaved(() -> helper.apply(() -> query("top " + page)), "top " + page);
    }
  }

  /** A DAO as an application without Spring has it. */
  private static final class Dao {
    private final DataSource source;
    private final String owner;
    private final AtomicInteger calls;

    Dao(DataSource source, String owner, AtomicInteger calls) {
      this.source = source;
      this.owner = owner;
      this.calls = calls;
    }

    String find() {
      calls.incrementAndGet();
      return query(owner + " in " + source);
    }
  }

  private static DataSource database(String name) {
    return (DataSource)
        Proxy.newProxyInstance(
            LazyTest.class.getClassLoader(),
            new Class<?>[] {DataSource.class},
            (self, method, arguments) -> name);
  }

  @Test
  void daosOfOneClassDifferByTheirDataSourceAndFields() {
    var calls = new AtomicInteger();
    for (String name : List.of("live", "archive")) {
      DataSource source = database(name);
      for (String owner : List.of("ann", "bob")) {
        isSaved(() -> new Dao(source, owner, calls)::find, owner + " in " + name);
      }
    }
  }

  @Test
  void aDataSourceThatIsNewEachTimeStopsMakingEntries() {
    var calls = new AtomicInteger();
    fixture.page("<p cache:ttl=\"1h\" cache:ignore=\"probe\">[[${text}]]" + Fixture.TICK + "</p>");
    for (int i = 0; i < 100; i++) {
      assertThat(loadsOf(new Dao(database("db"), "ann", calls)::find, "ann in db")).isOne();
    }
    assertThat(fixture.probe.calls).hasValueLessThan(70);
  }

  @Test
  void aFailureIsThrownAgainWithoutASecondLoad() {
    var error = new java.sql.SQLException("down");
    LOADS.set(0);
    Supplier<String> text =
        fixture.cache.lazy(
            () -> {
              throw query(error);
            });

    assertThatThrownBy(() -> fixture.render("text", text)).rootCause().isSameAs(error);
    assertThatThrownBy(text::get).isSameAs(error);
    assertThat(LOADS).hasValue(1);
  }

  @Test
  void aLoadOnAnotherThreadStillTagsTheBlock() {
    Stock.count = 1;
    for (int count : List.of(1, 2)) {
      Stock.count = count;
      fixture.cache.invalidate("posts");
      Supplier<Integer> text = stock();
      CompletableFuture.supplyAsync(text).join();
      assertThat(fixture.render("text", text)).isEqualTo("<p>%s</p>", count);
    }
  }

  @Test
  void printingItLoadsNothing() {
    LOADS.set(0);
    assertThat(stock()).hasToString("cache.lazy in LazyTest.stock");
    assertThat(LOADS).hasValue(0);
  }

  @ParameterizedTest
  @EnumSource(Language.class)
  void codeThatAsksTheContextGetsTheValue(Language language) {
    var own = new Fixture(language);
    own.page("<p cache:ttl=\"1h\">[[${#ctx.getVariable('text')}]] [[${#vars.text}]]</p>");
    for (int page : List.of(1, 2, 1)) {
      LOADS.set(0);
      assertThat(own.render("text", own.cache.lazy(() -> query(page))))
          .isEqualTo("<p>%s %s</p>", page, page);
      assertThat(LOADS).hasValue(1);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {"SPEL; all.![name]", "OGNL; all.{name}"})
  void aBranchThatIsNotTakenLoadsNothing(Language language, String projection) {
    var own = new Fixture(language);
    own.page("<p cache:ttl=\"1h\" th:text=\"${shown ? " + projection + " : 'none'}\"></p>");
    for (String name : List.of("Bed", "Cot")) {
      LOADS.set(0);
      for (boolean shown : List.of(false, true, false, true)) {
        Object all = own.cache.lazy(() -> query(List.of(new Product(1, 1, name))));
        assertThat(own.render("shown", shown, "all", all))
            .isEqualTo(shown ? "<p>[" + name + "]</p>" : "<p>none</p>");
      }
      assertThat(LOADS).hasValue(1);
    }
  }
}
