package dev.dollhouse.scenarios.pages;

import static dev.dollhouse.scenarios.pages.Handler.showing;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Maps;
import dev.dollhouse.FragmentCache;
import dev.dollhouse.PurgeStatus;
import dev.dollhouse.scenarios.models.Product;
import dev.dollhouse.scenarios.site.Warnings;
import dev.dollhouse.servlet.Caching;
import dev.dollhouse.sql.SqlWatch;
import dev.dollhouse.testservers.Await;
import dev.dollhouse.testservers.Database;
import dev.dollhouse.testservers.Example;
import dev.dollhouse.testservers.Redis;
import dev.dollhouse.testservers.Varnish;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/** Varnish, with the manual's VCL, in front of two nodes on Redis. It takes them in turn. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class VarnishTest {
  private static final String BACKENDS =
      """
      import directors;
      backend a { .host = "127.0.0.1"; .port = "%d"; }
      backend b { .host = "127.0.0.1"; .port = "%d"; }
      sub vcl_init {
        new nodes = directors.round_robin();
        nodes.add_backend(a);
        nodes.add_backend(b);
      }
      sub vcl_recv { set req.backend_hint = nodes.backend(); }
      """;

  private final Map<String, Handler> pages = new ConcurrentHashMap<>();
  private final Map<String, String> texts = new ConcurrentHashMap<>();
  private Redis redis;
  private Varnish varnish;
  private CdnNode a;
  private CdnNode b;

  @BeforeAll
  void start() throws Exception {
    redis = Redis.start();
    varnish = new Varnish("");
    a = node("1");
    b = node("1");
    varnish.start(
        Example.in("docs/cdn.md", "dollhouse.vcl")
            .replace(
                "backend default { .host = \"127.0.0.1\"; .port = \"8080\"; }",
                BACKENDS.formatted(a.application.port, b.application.port))
            .text());
    awaitQuiet();
    // The nodes were up before Varnish.
    Warnings.take();
  }

  private CdnNode node(String release) throws Exception {
    return new CdnNode(
        builder -> builder.store(redis.url()).release(release).cdn(varnish.url()), pages::get);
  }

  @AfterEach
  void refuseWarnings() {
    Warnings.assertNone();
  }

  @AfterAll
  void stop() throws Exception {
    a.close();
    b.close();
    varnish.close();
    redis.close();
  }

  /** Waits until all purges so far have been sent and repeated, so that none drops a later page. */
  private void awaitQuiet() {
    Await.until(
        "the sender has nothing left",
        () ->
            Stream.of(a, b)
                .map(node -> node.cache.engine())
                .allMatch(engine -> engine.settle() && engine.cdn().isIdle()));
  }

  private Browser guest() {
    return new Browser(varnish.port());
  }

  /** Adds a page that shows a text which tests can edit. */
  private String page(Object... tags) {
    String url = "/products/" + Shop.newName() + "/page";
    texts.put(url, "old");
    pages.put(
        url,
        (request, response) -> {
          Caching.of(request).tag(tags);
          Handler.html(response, texts.get(url));
        });
    return url;
  }

  private String page(Handler handler) {
    String url = "/products/" + Shop.newName();
    pages.put(url, handler);
    return url;
  }

  private int arrivals(String url) {
    return a.requests.count(url) + b.requests.count(url);
  }

  /** Tells whether a request was answered without a node. */
  private boolean isHit(Browser visitor, String url, String text) {
    int before = arrivals(url);
    visitor.get(url).shows(text);
    return arrivals(url) == before;
  }

  /** Gets a page into Varnish, and then changes its text without a purge. */
  private String keptAndEdited(String url) {
    Await.until("Varnish keeps the page", () -> isHit(guest(), url, "old"));
    texts.put(url, "new");
    return url;
  }

  private void awaitNew(String url) {
    Await.until("the edit shows", () -> guest().get(url).text().equals("new"));
  }

  @Test
  void aGuestsSecondRequestNeverReachesANode() {
    String url = page("second");

    Reply first = guest().get(url).shows("old");
    Reply second =
        guest().header("Accept-Encoding", "gzip").cookie("_ga", "1").get(url).shows("old");

    assertThat(arrivals(url)).isOne();
    assertThat(second.header("Cache-Control")).isEqualTo("no-cache");
    assertThat(second.lastingHeaders())
        .doesNotContainKeys("Surrogate-Key", "Surrogate-Control", "xkey");
    guest().header("If-None-Match", first.header("ETag")).get(url).hasStatus(304);
    assertThat(arrivals(url)).isOne();
  }

  @Test
  void eachKindOfPurgeReachesIt() {
    record Brand(long id) {}
    String untouched = keptAndEdited(page(new Product(2, 1, "Tea"), "other"));
    String ofModel = keptAndEdited(page(new Product(1, 1, "Tea")));
    String ofTag = keptAndEdited(page("Offers"));
    String ofType = keptAndEdited(page(new Brand(7)));
    String ofPattern = keptAndEdited(page("unused"));
    String ofSchedule = keptAndEdited(page("launch"));
    String ofPost = keptAndEdited(page("unused"));

    a.cache.invalidate(new Product(1, 2, "Tea"));
    b.cache.invalidate("offers");
    a.cache.invalidate(Brand.class);
    b.cache.invalidateMatching("page:" + ofPattern.replace("page", "*"));
    b.cache.invalidateAt(b.application.clock.instant().plusSeconds(1), "launch");
    Stream.of(a, b).forEach(node -> node.application.clock.advance(Duration.ofSeconds(1)));
    guest().send("POST", ofPost).hasStatus(200);

    Stream.of(ofModel, ofTag, ofType, ofPattern, ofSchedule, ofPost).forEach(this::awaitNew);
    assertThat(isHit(guest(), untouched, "old")).isTrue();
  }

  @Test
  void aSqlWriteDropsThePagesThatShowedItsColumn() {
    String database = Database.h2().newDatabase();
    Database.execute(
        database,
        "create table post (id int primary key, title varchar(20), views int)",
        "insert into post values (1, 'old', 0), (2, 'old', 0)");
    Map<FragmentCache, JdbcTemplate> jdbc =
        Maps.toMap(
            List.of(a.cache, b.cache),
            cache -> new JdbcTemplate(SqlWatch.wrap(new DriverManagerDataSource(database), cache)));
    IntFunction<Handler> post =
        id ->
            showing(
                request ->
                    jdbc.get(Caching.cache(request.getServletContext()))
                        .queryForObject("select title from post where id = ?", String.class, id));
    String edited = keptAndEdited(page(post.apply(1)));
    String viewed = keptAndEdited(page(post.apply(2)));
    awaitQuiet();

    jdbc.get(a.cache).update("update post set views = views + 1 where id = 2");
    jdbc.get(b.cache).update("update post set title = 'new' where id = 1");

    awaitNew(edited);
    assertThat(isHit(guest(), viewed, "old")).isTrue();
  }

  @Test
  void aRenderThatAnEditOvertakesIsNotKept() {
    var loaded = new CountDownLatch(1);
    var finish = new CountDownLatch(1);
    var text = new AtomicReference<>("old");
    String url =
        page(
            (request, response) -> {
              Caching.of(request).tag("racing");
              String shown = text.get();
              loaded.countDown();
              assertThat(finish.await(30, TimeUnit.SECONDS)).isTrue();
              Handler.html(response, shown);
            });
    var slow = CompletableFuture.supplyAsync(() -> guest().get(url));
    Await.until("the page has loaded its data", () -> loaded.getCount() == 0);

    text.set("new");
    a.cache.invalidate("racing");
    // The worst case: no purge is left to drop what the render brings.
    awaitQuiet();
    finish.countDown();

    slow.join().shows("old");
    guest().get(url).shows("new");
    assertThat(isHit(guest(), url, "new")).isTrue();
  }

  @Test
  void signedInUsersNeitherGetNorFillAnEntry() {
    String url = page(showing(request -> "Hello " + request.getRemoteUser()));
    Browser ann = guest().cookie("_ga", "1").cookie("login", "ann");

    assertThat(isHit(ann, url, "Hello ann")).isFalse();
    assertThat(isHit(guest(), url, "Hello null")).isFalse();
    assertThat(isHit(ann, url, "Hello ann")).isFalse();
    assertThat(isHit(guest().cookie("login", "ben"), url, "Hello ben")).isFalse();
    assertThat(isHit(guest().header("Authorization", "Basic YTpi"), url, "Hello null")).isFalse();
    assertThat(isHit(guest().cookie("JSESSIONID", "1"), url, "Hello null")).isFalse();
    assertThat(isHit(guest(), url, "Hello null")).isTrue();
  }

  @Test
  void eachCookieThatTheVclAllowsIsAGuestsForDollhouseToo() throws IOException {
    String vcl = Files.readString(Path.of("../../docs/dollhouse.vcl"));
    List<String> names =
        Pattern.compile("s\\*\\((.*)\\)=")
            .matcher(vcl)
            .results()
            .flatMap(list -> Stream.of(list.group(1).split("\\|")))
            .map(name -> name.replaceAll("(\\[.*]|\\\\w)[+*]", "x").replace("\\", ""))
            .toList();
    String url = keptAndEdited(page("cookies"));

    assertThat(names).contains("_ga_x", "OptanonConsent");
    for (String name : names) {
      CdnNode.awaitShared(a.application.guest().cookie(name, "1"), url).wasShared();
      guest().cookie(name, "1").get(url);
      assertThat(isHit(guest().cookie(name, "1").cookie("_gid", "2"), url, "old"))
          .as(name)
          .isTrue();
      assertThat(isHit(guest().cookie("x" + name, "1"), url, "new")).as(name).isFalse();
    }
  }

  @Test
  void guestsWhoDifferGetTheirOwnCopies() {
    String url =
        page(
            (request, response) -> {
              response.getWriter().print(request.getLocale() + " ");
              Handler.cookie("cookieconsent_status").handle(request, response);
            });

    for (boolean again : List.of(false, true)) {
      for (String language : List.of("en", "de")) {
        Browser guest = guest().header("Accept-Language", language).cookie("_ga", Shop.newName());
        assertThat(isHit(guest, url, language + " none")).isEqualTo(again);
        assertThat(isHit(guest.cookie("cookieconsent_status", "yes"), url, language + " yes"))
            .isEqualTo(again);
      }
    }
  }

  @Test
  void otherRepliesAreKeptOnlyIfTheyStateALifetime() {
    pages.put("/logo", Handler.helloAfter(Handler.header("Cache-Control: max-age=3600")));

    for (boolean again : List.of(false, true)) {
      assertThat(isHit(guest(), "/logo", "Hello")).isEqualTo(again);
      assertThat(isHit(guest(), "/about", "Hello")).isFalse();
    }
  }

  @Test
  void aPageOfFiveThousandModelsIsPurgedByOne() {
    record Item(long id) {}
    String url = keptAndEdited(page(LongStream.range(0, 5000).mapToObj(Item::new).toList()));

    b.cache.invalidate(new Item(4321));

    awaitNew(url);
  }

  @Test
  void clearDropsEveryPageAndNoOtherReply() {
    pages.put("/style", Handler.helloAfter(Handler.header("Cache-Control: max-age=3600")));
    guest().get("/style");
    String url = keptAndEdited(page("any"));

    b.cache.clear();

    awaitNew(url);
    assertThat(isHit(guest(), "/style", "Hello")).isTrue();
    awaitQuiet();
  }

  @Test
  void aLostLogDropsEveryPage() {
    String url = keptAndEdited(page("any"));

    redis.command("FLUSHALL");

    awaitNew(url);
    awaitQuiet();
  }

  @Test
  void aNewReleaseDropsEveryPageAndTheOldOnesLastTenSeconds() throws Exception {
    String url = keptAndEdited(page("any"));

    try (CdnNode next = node("2")) {
      Await.until(
          "Varnish has dropped the page",
          () -> {
            int before = arrivals(url);
            guest().get(url);
            return arrivals(url) > before;
          });

      assertThat(lifetimeFrom(next)).isEqualTo("max-age=3600");
      assertThat(lifetimeFrom(a)).isEqualTo("max-age=10");
    }
    Await.until("the old release is current again", () -> lifetimeFrom(a).equals("max-age=3600"));
    awaitQuiet();
  }

  private String lifetimeFrom(CdnNode node) {
    return node.awaitShared(page("any")).wasShared().header("Surrogate-Control");
  }

  @Test
  void aVarnishThatHangsHoldsUpNoRequestAndGetsItsPurgesLater() {
    String url = keptAndEdited(page("frozen"));
    varnish.freeze();
    try {
      assertThat(b.cache.invalidate("frozen")).isEqualTo(PurgeStatus.ACCEPTED);
      Await.until("the purge is late", () -> lagNanos() > TimeUnit.MILLISECONDS.toNanos(300));

      assertThat(a.cache.invalidate("other")).isEqualTo(PurgeStatus.ACCEPTED);
      Stream.of(a, b).forEach(node -> node.awaitShared(url).shows("new").wasShared());
    } finally {
      varnish.thaw();
    }
    awaitNew(url);
    Await.until("the lag is gone", () -> lagNanos() == 0);
  }

  private long lagNanos() {
    return a.cache.engine().cdn().lagNanos() + b.cache.engine().cdn().lagNanos();
  }
}
