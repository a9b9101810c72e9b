package dev.dollhouse.scenarios.pages;

import static dev.dollhouse.testservers.CdnStandIn.TOKEN;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Ticker;
import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import dev.dollhouse.FragmentCache;
import dev.dollhouse.internal.cdn.Cloudflare;
import dev.dollhouse.internal.cdn.Fastly;
import dev.dollhouse.scenarios.site.Warnings;
import dev.dollhouse.servlet.Caching;
import dev.dollhouse.spi.Cdn;
import dev.dollhouse.testservers.Await;
import dev.dollhouse.testservers.CdnStandIn;
import dev.dollhouse.testservers.CloudflareStandIn;
import dev.dollhouse.testservers.Database;
import dev.dollhouse.testservers.Example;
import dev.dollhouse.testservers.FastlyStandIn;
import dev.dollhouse.testservers.Memcached;
import dev.dollhouse.testservers.Varnish;
import java.io.StringReader;
import java.net.URI;
import java.net.URL;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * Purges on their way to each kind of CDN, from the stores that {@link VarnishTest} does not use.
 */
public class CdnPurgesTest {
  private static final String URL = "/products/all";

  private volatile String text = "old";

  private record Item(long id) {}

  @BeforeEach
  void forgetWarnings() {
    Warnings.take();
  }

  @AfterEach
  void refuseOtherWarnings() {
    Warnings.assertNone();
  }

  /** Starts a node whose pages each show 5,000 models. */
  private CdnNode node(Consumer<FragmentCache.Builder> settings) throws Exception {
    Handler page =
        (request, response) -> {
          Caching.of(request).tag(LongStream.range(0, 5000).mapToObj(Item::new).toList());
          Handler.html(response, text + " " + request.getRemoteUser());
        };
    return new CdnNode(settings, path -> page);
  }

  private static void awaitQuiet(CdnNode node) {
    Await.until("the sender has nothing left", node.cache.engine().cdn()::isIdle);
  }

  private static String awaitWarning() {
    List<String> warnings = new ArrayList<>();
    Await.until("a warning is logged", () -> warnings.addAll(Warnings.take()));
    return Iterables.getOnlyElement(warnings);
  }

  @Test
  void fastly() throws Exception {
    try (var service = new FastlyStandIn(System::nanoTime)) {
      keepsGuestsPagesUntilAnEdit(
          service, new Fastly(service.api(), FastlyStandIn.SERVICE, TOKEN, Ticker.systemTicker()));
    }
  }

  @Test
  void cloudflare() throws Exception {
    try (var service = new CloudflareStandIn(CloudflareStandIn.FREE, System::nanoTime)) {
      keepsGuestsPagesUntilAnEdit(
          service,
          new Cloudflare(service.api(), CloudflareStandIn.ZONE, TOKEN, Ticker.systemTicker()));
    }
  }

  private void keepsGuestsPagesUntilAnEdit(CdnStandIn service, Cdn cdn) throws Exception {
    try (CdnNode node = node(builder -> builder.cdn(cdn).cdnToken(TOKEN))) {
      Browser guest = node.application.guest();
      Browser ann = node.application.guest().cookie("login", "ann");
      awaitQuiet(node);

      assertThat(service.get(URL, () -> ann.get(URL).response())).isEqualTo("old ann");
      assertThat(service.keeps(URL)).isFalse();
      assertThat(service.get(URL, () -> guest.get(URL).response())).isEqualTo("old null");
      assertThat(service.keeps(URL)).isTrue();

      service.answerOnce(new CdnStandIn.Answer(500, "Bad token " + TOKEN + "\r\nERROR", Map.of()));
      text = "new";
      node.cache.invalidate(new Item(4321));

      Await.until("the page is dropped", () -> !service.keeps(URL));
      assertThat(service.get(URL, () -> guest.get(URL).response())).isEqualTo("new null");
      Warnings.assertOne("Cannot purge", "status 500", "Bad token *** ERROR", "Purges are retried");
    }
  }

  @Test
  void aDeadVarnishHoldsUpNoOtherAndEachAsksForItsToken() throws Exception {
    try (var dead = new Varnish(TOKEN);
        var alive = new Varnish(TOKEN)) {
      var properties = new Properties();
      properties.load(
          new StringReader(
              Example.in("docs/cdn.md", "dollhouse.cdn=")
                  .replace("varnish://10.0.0.5:6081", dead.url())
                  .replace("varnish://10.0.0.6:6081", alive.url())
                  .text()));
      try (CdnNode node =
          node(builder -> Maps.fromProperties(properties).forEach(builder.cdnToken(TOKEN)::set))) {
        alive.start(node.application.port);
        var guest = new Browser(alive.port());
        Await.until(
            "Varnish keeps the page", () -> guest.get(URL).header("X-Varnish").contains(" "));

        text = "new";
        node.cache.invalidate(new Item(1));

        Await.until("the edit shows", () -> guest.get(URL).text().equals("new null"));
        assertThat(node.cache.engine().cdn().lagNanos()).isPositive();
        assertThat(Warnings.take())
            .allMatch(warning -> warning.contains("can be reached") && !warning.contains(TOKEN))
            .anyMatch(warning -> warning.startsWith("Cannot purge " + dead.url()));
        assertThat(purge(alive, "Dollhouse-Token", "wrong")).isEqualTo(403);
        assertThat(purge(alive, "Dollhouse-Token", TOKEN)).isEqualTo(200);
      }
    }
  }

  @Test
  void withoutATokenVarnishRefusesWhatAProxyPassesOn() throws Exception {
    try (var varnish = new Varnish("")) {
      varnish.start(varnish.port());

      assertThat(purge(varnish, "X-Forwarded-For", "203.0.113.9")).isEqualTo(403);
      assertThat(purge(varnish, "Dollhouse-Token", "unused")).isEqualTo(200);
    }
  }

  private static int purge(Varnish varnish, String header, String value) throws Exception {
    var request =
        HttpRequest.newBuilder(
                URI.create("http://127.0.0.1:" + varnish.port() + "/.dollhouse/purge"))
            .POST(HttpRequest.BodyPublishers.noBody())
            .headers("Dollhouse-Purge", "abcdefgh", header, value);
    return HttpClient.newBuilder()
        .version(HttpClient.Version.HTTP_1_1)
        .proxy(HttpClient.Builder.NO_PROXY)
        .build()
        .send(request.build(), HttpResponse.BodyHandlers.discarding())
        .statusCode();
  }

  @Test
  void aVarnishWithoutTheVclIsNoticed() throws Exception {
    try (var varnish = new Varnish("")) {
      varnish.start("vcl 4.1; backend default none; sub vcl_recv { return (synth(200)); }");

      try (CdnNode node = node(builder -> builder.cdn(varnish.url()))) {
        assertThat(awaitWarning()).contains(varnish.url(), "includes dollhouse.vcl");
        assertThat(node.cache.engine().cdn().failures()).isPositive();
      }
    }
  }

  @Test
  void oneNodeSendsOnMemcached() throws Exception {
    try (Memcached memcached = Memcached.start()) {
      oneNodeSendsTheOthersPurges(memcached.url());
    }
  }

  @Test
  void oneNodeSendsOnPostgres() throws Exception {
    oneNodeSendsTheOthersPurges(Database.postgres().newDatabase());
  }

  private void oneNodeSendsTheOthersPurges(String store) throws Exception {
    var byFirst = new Api();
    var bySecond = new Api();
    try (CdnNode first = node(builder -> builder.store(store).cdn(byFirst::purgeByTags));
        CdnNode second = node(builder -> builder.store(store).cdn(bySecond::purgeByTags))) {
      awaitQuiet(first);
      byFirst.purged.clear();
      List<String> tags = tagsOf(second);

      second.cache.invalidate(new Item(7));

      Await.until("the page is purged", () -> !Collections.disjoint(byFirst.purged, tags));
      assertThat(bySecond.purged).isEmpty();
    }
  }

  private static List<String> tagsOf(CdnNode node) {
    return List.of(node.awaitShared(URL).wasShared().header("Surrogate-Key").split(" "));
  }

  /** The client of a CDN that the manual's example takes for granted. */
  public static final class Api {
    private final Set<String> purged = ConcurrentHashMap.newKeySet();

    public void purgeByTags(List<String> tags) {
      purged.addAll(tags);
    }
  }

  @Test
  void aNodeThatIsAlonePurgesItsPagesWhenItStartsAndWhenItStops() throws Exception {
    var api = new Api();
    List<String> tags;
    try (CdnNode node =
        node(
            Example.in("docs/cdn.md", "builder.cdn(")
                .java()
                .given("api", api)
                .taking("builder", FragmentCache.Builder.class))) {
      tags = tagsOf(node);

      Await.until("the start-up has purged it", () -> !Collections.disjoint(api.purged, tags));
      awaitQuiet(node);
      api.purged.clear();
    }
    assertThat(api.purged).as("what it purged when it stopped").containsAnyElementsOf(tags);
    assertThat(Thread.getAllStackTraces().keySet())
        .map(Thread::getName)
        .noneMatch(name -> name.startsWith("dollhouse-cdn"));
  }
}
