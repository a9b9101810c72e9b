package dev.dollhouse.carry;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.scenarios.pages.Browser;
import dev.dollhouse.scenarios.site.FakeClock;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Data that comes through a Spring cache or another thread, beside an uncached twin. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class CarriedDataSuite {
  private static final List<String> ENTRIES =
      List.of("page", "ignored", "personal", "lazy", "value");

  private final FakeClock clock = new FakeClock();
  Library cached;
  private Library twin;
  private long lastId;

  abstract Library start(boolean enabled, FakeClock time) throws Exception;

  @BeforeAll
  final void startBoth() throws Exception {
    cached = start(true, clock);
    twin = start(false, clock);
  }

  @AfterAll
  final void stopBoth() throws Exception {
    cached.close();
    twin.close();
  }

  static Stream<Arguments> everyWay() {
    return inEachEntry(Way.values());
  }

  static Stream<Arguments> cachedWays() {
    return inEachEntry(Way.CACHED_SQL, Way.CACHED_JPA, Way.CACHED_IN_FUTURE);
  }

  private static Stream<Arguments> inEachEntry(Way... ways) {
    return ENTRIES.stream().flatMap(entry -> Stream.of(ways).map(way -> Arguments.of(entry, way)));
  }

  @ParameterizedTest
  @MethodSource("everyWay")
  final void aSaveShowsAtOnce(String entry, Way way) {
    long id = newBook();
    String url = "/" + entry + "/" + way + "/" + id;
    // Spring's cache is warm, and was filled outside any request.
    for (Library each : List.of(cached, twin)) {
      each.spring().getBean(Titles.class).by(way, id);
    }
    showsAndKeeps(url, "Emma");

    inBoth(books -> books.save(id, "Ulysses"));

    shows(url, "Ulysses");
    hits(url, "Ulysses");
  }

  @ParameterizedTest
  @MethodSource("cachedWays")
  final void aWriteWithoutAnEvictShowsWhenSpringsEntryExpires(String entry, Way way) {
    long id = newBook();
    String url = "/" + entry + "/" + way + "/" + id;
    showsAndKeeps(url, "Emma");

    inBoth(books -> books.saveWithoutEvicting(id, "Ulysses"));
    showsAndKeeps(url, "Emma");
    clock.advance(Library.SPRING_TTL);

    showsAndKeeps(url, "Ulysses");
  }

  @ParameterizedTest
  @MethodSource("everyWay")
  final void aSaveOfAnotherBookLeavesAHit(String entry, Way way) {
    long other = newBook();
    String url = "/" + entry + "/" + way + "/" + newBook();
    showsAndKeeps(url, "Emma");

    inBoth(books -> books.save(other, "Ulysses"));

    hits(url, "Emma");
  }

  @ParameterizedTest
  @ValueSource(strings = {"started", "callable", "deferred", "page/callable", "page/deferred"})
  final void aBlockIsTaggedByWorkThatEndedBeforeItBegan(String path) {
    long id = newBook();
    String url = "/" + path + "/" + id;
    shows(url, "Emma");
    var shown = cached.spring().getBean(LibraryController.class).shown;
    int before = shown.get();
    shows(url, "Emma");
    assertThat(shown).hasValue(before);

    inBoth(books -> books.save(id, "Ulysses"));

    shows(url, "Ulysses");
  }

  private long newBook() {
    long id = ++lastId;
    inBoth(books -> books.add(id, "Emma"));
    return id;
  }

  private void inBoth(Consumer<Books> action) {
    action.accept(cached.spring().getBean(Books.class));
    action.accept(twin.spring().getBean(Books.class));
  }

  private void showsAndKeeps(String url, String title) {
    shows(url, title);
    hits(url, title);
  }

  private void hits(String url, String title) {
    var calls = cached.spring().getBean(Titles.class).calls;
    int before = calls.get();
    shows(url, title);
    assertThat(calls).as("calls for %s", url).hasValue(before);
  }

  private void shows(String url, String title) {
    assertThat(get(cached, url)).isEqualTo(get(twin, url)).contains(title);
  }

  private static String get(Library library, String url) {
    var browser = new Browser(library.port());
    if (url.startsWith("/personal")) {
      browser.header("X-User", "ann");
    }
    return browser.get(url).hasStatus(200).text();
  }
}
