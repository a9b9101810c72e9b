package dev.dollhouse.scenarios.pages;

import static dev.dollhouse.scenarios.pages.Handler.counting;
import static dev.dollhouse.scenarios.pages.Handler.forwardTo;
import static dev.dollhouse.scenarios.pages.Handler.header;
import static dev.dollhouse.scenarios.pages.Handler.hello;
import static dev.dollhouse.scenarios.pages.Handler.helloAfter;
import static dev.dollhouse.scenarios.pages.Handler.html;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.scenarios.models.Product;
import dev.dollhouse.scenarios.site.Warnings;
import dev.dollhouse.servlet.Caching;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** How long a page lasts, and what drops it. */
interface FreshnessScenarios extends InShop {
  private void lasts(String path, long seconds) {
    guest().get(path).wasStored();
    afterSeconds(seconds - 1);
    guest().get(path).wasHit();
    afterSeconds(2);
    guest().get(path).wasStored();
  }

  private String productPage(Product product) {
    return page(
        shop()
            .thymeleaf(
                "<p cache:ttl='1d' cache:tags='cards' th:text='${product.name}'></p>",
                Map.of("product", product)));
  }

  /** Adds a page that counts its renders, and throws on all but the first. */
  private String failingLater(Handler step) {
    var rendered = new AtomicBoolean();
    return page(
        "stale",
        (request, response) -> {
          step.handle(request, response);
          html(response, rendered.get() ? "Half" : "Old");
          if (rendered.getAndSet(true)) {
            throw new IllegalStateException("broken on purpose");
          }
        });
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      plain | Cache-Control: public | 3600
      plain | Cache-Control: max-age=60 | 60
      plain | Cache-Control: max-age=10, s-maxage=60 | 60
      plain | Cache-Control: max-age=86400 | 3600
      stated | Cache-Control: s-maxage=60 | 60
      overriding | Cache-Control: no-cache | 3600
      overriding | Cache-Control: no-cache, no-store, max-age=0, must-revalidate | 3600
      overriding | Cache-Control: max-age=60 | 60
      """)
  default void aPageLastsAsItsRuleAndHeadersAllow(String folder, String line, long seconds) {
    lasts(page(folder, helloAfter(header(line))), seconds);
  }

  @Test
  default void expiresShortensTheLifetime() {
    lasts(
        page(
            "stated",
            helloAfter(
                (request, response) ->
                    response.setDateHeader("Expires", shop().application.clock.millis() + 60_000))),
        60);
  }

  @Test
  default void theAgeThatAReplyCameWithShortensTheLifetime() {
    lasts(
        page(
            helloAfter(
                (request, response) -> {
                  response.setHeader("Cache-Control", "max-age=60");
                  response.setHeader("Age", "50");
                })),
        10);
  }

  @Test
  default void aPastExpiresHoldsBesideANewSession() {
    String path =
        page(
            counting(
                (request, response) -> {
                  request.getSession();
                  response.setDateHeader("Expires", 0);
                }));

    neverStored(path, "the response has expired already").shows("2");
  }

  @Test
  default void aRuleMayAskForAStatedLifetime() {
    neverStored(page("stated", counting()), "the response states no lifetime").shows("2");
  }

  @Test
  default void ignoringNoCacheKeepsPrivateAndALoneNoStore() {
    neverStored(
        page("overriding", helloAfter(header("Cache-Control: no-cache, private"))),
        "the response says private");
    neverStored(
        page("overriding", helloAfter(header("Cache-Control: no-store"))),
        "the response says no-store");
  }

  @Test
  default void aControllerMayShortenTheLifetimeButNotLengthenIt() {
    lasts(
        page(
            helloAfter(
                (request, response) -> Caching.of(request).expireWithin(Duration.ofMinutes(1)))),
        60);
    lasts(
        page(
            helloAfter(
                (request, response) -> Caching.of(request).expireWithin(Duration.ofDays(1)))),
        3600);
  }

  @Test
  default void aPageLastsNoLongerThanWhatIsLeftOfItsBlock() {
    Handler view = shop().thymeleaf("<p cache:ttl='5m'>Offer</p>", Map.of());

    lasts(page(view), 300);
    afterSeconds(200);
    lasts(page(view), 100);
  }

  @Test
  default void aPageInheritsTheInputsOfABlockThatHit() throws IOException {
    Handler view =
        forwardTo(
            shop()
                .jsp(
                    "WEB-INF",
                    "<cache:fragment ttl='1h'><p>${header['X-Plan']}</p></cache:fragment>"));
    String path = page(view);
    guest().header("X-Plan", "gold").get(page("account", view)).shows("<p>gold</p>");

    guest().header("X-Plan", "gold").get(path).shows("<p>gold</p>").wasStored();
    guest().header("X-Plan", "free").get(path).shows("<p>free</p>").wasStored();
    guest().header("X-Plan", "free").get(path).shows("<p>free</p>").wasHit();
    guest().header("X-Plan", "gold").get(path).shows("<p>gold</p>");
  }

  @Test
  default void purgingAModelDropsJustThePagesThatShowedIt() {
    var tea = new Product(1, 1, "Tea");
    String rendered = productPage(tea);
    String fromBlockHit = productPage(tea);
    String other = productPage(new Product(2, 1, "Jam"));
    cachedAs(rendered, "<p>Tea</p>");
    cachedAs(fromBlockHit, "<p>Tea</p>");
    cachedAs(other, "<p>Jam</p>");

    cache().invalidate(tea);
    cachedAs(rendered, "<p>Tea</p>");
    cachedAs(fromBlockHit, "<p>Tea</p>");
    guest().get(other).wasHit();

    cache().invalidate("cards");
    cachedAs(other, "<p>Jam</p>");
  }

  @Test
  default void aModelThatTheViewReadOutsideAnyBlockTagsThePage() {
    var tea = new Product(3, 1, "Tea");
    String path = page(shop().thymeleaf("[[${product.name}]]", Map.of("product", tea)));
    cachedAs(path, "Tea");

    cache().invalidate(tea);

    cachedAs(path, "Tea");
  }

  @ParameterizedTest
  @ValueSource(strings = {"catalog", "sale", "offers", "product/4", "page"})
  default void eachTagDropsThePage(String tag) {
    String path =
        page(
            "tagged",
            counting(
                (request, response) ->
                    Caching.of(request).tag(new Product(4, 1, "Tea"), "offers")));
    cachedAs(path, "1");
    cache().invalidate("another");
    guest().get(path).wasHit();

    cache().invalidate(tag);

    cachedAs(path, "2");
  }

  @Test
  default void aPatternDropsThePagesOfAFolder() {
    String inside = page("tagged", counting());
    String outside = page(counting());
    cachedAs(inside, "1");
    cachedAs(outside, "1");

    cache().invalidateMatching("page:/tagged/*");

    cachedAs(inside, "2");
    guest().get(outside).shows("1").wasHit();
  }

  @Test
  default void aPurgeDuringTheRenderHolds() {
    var purged = new AtomicBoolean();
    String path =
        page(
            "tagged",
            counting(
                (request, response) -> {
                  if (!purged.getAndSet(true)) {
                    cache().invalidate("catalog");
                  }
                }));

    guest().get(path).shows("1");
    cachedAs(path, "2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"POST", "PUT", "PATCH", "DELETE"})
  default void aChangeDropsThePagesOfItsPath(String method) {
    String path = page(counting());
    String other = page(hello());
    cachedAs(path, "1");
    cachedAs(path + "?page=2", "2");
    cachedAs(other, "Hello");

    guest()
        .cookie("login", "ann")
        .send(method, path)
        .shows("3")
        .says("fwd=method; detail=\"the method is not GET or HEAD\"");

    cachedAs(path, "4");
    cachedAs(path + "?page=2", "5");
    guest().get(other).wasHit();
  }

  @Test
  default void aRefusedChangeOrASafeMethodDropsNothing() {
    String path =
        page(
            counting(
                (request, response) ->
                    response.setStatus(request.getMethod().equals("POST") ? 400 : 200)));
    cachedAs(path, "1");

    guest().send("POST", path).hasStatus(400);
    guest().send("OPTIONS", path).hasStatus(200);

    guest().get(path).shows("1").wasHit();
  }

  @Test
  default void aPageIsPassedByWhileARequestChangesIt() {
    var meanwhile = new AtomicReference<Reply>();
    String path =
        page(
            counting(
                (request, response) -> {
                  if (request.getMethod().equals("POST")) {
                    meanwhile.set(guest().get(request.getServletPath()));
                  }
                }));
    cachedAs(path, "1");

    guest().send("POST", path).shows("3");

    meanwhile.get().shows("2").wasBypassed("a request is changing the page");
    cachedAs(path, "4");
  }

  @Test
  default void aBrowserThatFollowsTheRedirectAtOnceSeesItsChange() throws IOException {
    var text = new AtomicReference<>("Old");
    var followed = new CountDownLatch(1);
    String path =
        page(
            (request, response) -> {
              if (request.getMethod().equals("GET")) {
                html(response, text.get());
                return;
              }
              text.set("New");
              response.sendRedirect(request.getRequestURI());
              // Jetty has sent the redirect by now. Tomcat sends it when the servlet returns.
              followed.await(300, TimeUnit.MILLISECONDS);
            });
    cachedAs(path, "Old");

    guest().send("POST", path).hasStatus(302);
    // On another connection, since the first is busy until the servlet returns.
    String seen = shop().application.wire(path);
    followed.countDown();

    assertThat(seen).endsWith("New");
  }

  @Test
  default void theOldPageIsServedWhileOneRequestRendersAnew() throws Exception {
    var begun = new CountDownLatch(2);
    var mayEnd = new Semaphore(1);
    String path =
        page(
            "stale",
            counting(
                (request, response) -> {
                  begun.countDown();
                  assertThat(mayEnd.tryAcquire(10, TimeUnit.SECONDS)).isTrue();
                }));
    cachedAs(path, "1");
    afterSeconds(90);

    var renewing =
        CompletableFuture.supplyAsync(() -> guest().get(path), task -> new Thread(task).start());
    assertThat(begun.await(10, TimeUnit.SECONDS)).isTrue();
    guest().get(path).shows("1").wasHit();
    mayEnd.release();

    renewing.join().shows("2").wasStored();
    guest().get(path).shows("2").wasHit();
  }

  @Test
  default void theOldPageStandsInForAFailureUntilItsTimeIsUp() {
    String path = failingLater(header("Link: </a.css>"));
    before(path, header("X-Frame-Options: DENY"));
    Reply fresh = cachedAs(path, "Old");

    afterSeconds(90);
    Reply stale = guest().get(path).hasStatus(200).shows("Old").wasHit();
    assertThat(stale.lastingHeaders()).isEqualTo(fresh.lastingHeaders());
    Warnings.assertAtMostOne();

    afterSeconds(31);
    guest().get(path).hasStatus(500);
  }

  @ParameterizedTest
  @ValueSource(strings = {"must-revalidate", "proxy-revalidate", "s-maxage=60"})
  default void aStrictPageIsNeverServedStale(String directive) {
    String path = failingLater(header("Cache-Control: " + directive));
    cachedAs(path, "Old");

    afterSeconds(90);

    guest().get(path).hasStatus(500);
  }

  @Test
  default void aPurgedPageIsNeverServedStale() {
    String path = failingLater((request, response) -> {});
    cachedAs(path, "Old");

    afterSeconds(90);
    cache().invalidate("page:" + path);

    guest().get(path).hasStatus(500);
  }

  @Test
  default void aColdPageIsRenderedOnceFor64Guests() {
    var arrived = new CountDownLatch(64);
    String path =
        page(
            counting(
                (request, response) -> assertThat(arrived.await(10, TimeUnit.SECONDS)).isTrue()));
    before(path, (request, response) -> arrived.countDown());

    List<CompletableFuture<Reply>> replies =
        IntStream.range(0, 64)
            .mapToObj(
                i ->
                    CompletableFuture.supplyAsync(
                        () -> guest().get(path), task -> new Thread(task).start()))
            .toList();

    assertThat(replies).extracting(reply -> reply.join().text()).containsOnly("1");
  }
}
