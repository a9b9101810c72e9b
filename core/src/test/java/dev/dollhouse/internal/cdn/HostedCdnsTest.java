package dev.dollhouse.internal.cdn;

import static dev.dollhouse.testservers.CdnStandIn.TOKEN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.google.common.collect.Iterables;
import dev.dollhouse.spi.Cdn;
import dev.dollhouse.testservers.CdnStandIn;
import dev.dollhouse.testservers.CdnStandIn.Answer;
import dev.dollhouse.testservers.CloudflareStandIn;
import dev.dollhouse.testservers.FastlyStandIn;
import java.io.IOException;
import java.time.Duration;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The clients for Fastly and Cloudflare, against stand-ins for their APIs. */
@Tag("slow")
class HostedCdnsTest {
  private static final List<String> ONE_TAG = List.of("abcdefgh");

  private final Fleet fleet = new Fleet();
  private CdnStandIn service;

  @AfterEach
  void stop() {
    service.close();
  }

  private Cdn open(String kind, String token, boolean knowsId) {
    if (kind.equals("fastly")) {
      service = new FastlyStandIn(fleet.ticker::read);
      return new Fastly(service.api(), knowsId ? FastlyStandIn.SERVICE : "x", token, fleet.ticker);
    }
    int plan = kind.equals("free") ? CloudflareStandIn.FREE : CloudflareStandIn.PRO;
    service = new CloudflareStandIn(plan, fleet.ticker::read);
    return new Cloudflare(
        service.api(), knowsId ? CloudflareStandIn.ZONE : "x", token, fleet.ticker);
  }

  private Cdn open(String kind) {
    return open(kind, TOKEN, true);
  }

  private Fleet.Node settledNode(String kind) {
    Fleet.Node node = fleet.start("1", open(kind));
    node.share("product/0");
    fleet.runSeconds(5);
    return node;
  }

  @ParameterizedTest
  @CsvSource({"fastly, 256, 44", "pro, 100, 100"})
  void callsAreAsLargeAsItAllows(String kind, int first, int last) {
    Fleet.Node node = settledNode(kind);

    IntStream.range(0, 300).forEach(id -> node.purge("product/" + id));
    fleet.runSeconds(2);

    List<List<String>> purges = service.purges().subList(2, service.purges().size());
    assertThat(purges.stream().flatMap(List::stream).distinct()).hasSize(300);
    assertThat(purges.get(0)).hasSize(first);
    assertThat(Iterables.getLast(purges)).hasSize(last);
    assertThat(service.statuses()).containsOnly(200);
  }

  @ParameterizedTest
  @CsvSource({"fastly, 600, 3000, 120", "pro, 120, 1000, 330"})
  void steadyEditsStayWithinTheRateLimit(String kind, int edits, int everyMillis, int rounds) {
    Fleet.Node node = settledNode(kind);

    for (int round = 0; round < rounds; round++) {
      for (int id = 0; id < edits; id++) {
        node.purge("product/" + (round * edits + id));
      }
      fleet.run(Duration.ofMillis(everyMillis));
    }
    fleet.runSeconds(30);

    assertThat(node.sender.failures()).as("calls that were put off").isPositive();
    assertThat(service.statuses()).containsOnly(200);
    assertThat(node.sender.lagNanos()).isZero();
  }

  @Test
  void onCloudflaresFreePlanEveryEditArrivesWithinItsPause() {
    Fleet.Node node = settledNode("free");

    for (int id = 0; id < 120; id++) {
      node.purge("product/" + id);
      fleet.runSeconds(1);
      assertThat(Duration.ofNanos(node.sender.lagNanos())).isLessThan(Duration.ofSeconds(13));
    }
    fleet.runSeconds(30);

    List<String> sent = service.purges().stream().flatMap(List::stream).toList();
    for (int id = 0; id < 120; id++) {
      List<String> page = new ArrayList<>(node.share("product/" + id));
      page.remove(fleet.all());
      assertThat(sent).containsAnyElementsOf(page);
    }
    assertThat(Collections.frequency(service.statuses(), 429)).isBetween(1, 15);
  }

  @ParameterizedTest
  @CsvSource({
    "fastly, wrong, true, status 401, purge_select",
    "fastly, cdn-s3cret, false, status 404, service's ID",
    "pro, wrong, true, status 403, Cache Purge",
    "pro, cdn-s3cret, false, status 404, zone's ID"
  })
  void aRefusalNamesTheFix(String kind, String token, boolean knowsId, String cause, String fix) {
    Cdn cdn = open(kind, token, knowsId);

    assertThatThrownBy(() -> cdn.purge(ONE_TAG))
        .isExactlyInstanceOf(IOException.class)
        .hasMessageContainingAll(cause, fix);
  }

  @Test
  void cloudflaresStatus200IsNotEnough() {
    Cdn cdn = open("pro");
    service.answerOnce(CloudflareStandIn.error(200, "Not entitled", Map.of()));

    assertThatThrownBy(() -> cdn.purge(ONE_TAG)).hasMessageContaining("Not entitled");
  }

  @ParameterizedTest
  @ValueSource(ints = {302, 307, 500, 503})
  void anyOtherStatusIsAFailureAndNoRedirectIsFollowed(int status) {
    Cdn cdn = open("fastly");
    service.answerOnce(new Answer(status, "", Map.of("Location", service.api() + "/elsewhere")));

    assertThatThrownBy(() -> cdn.purge(ONE_TAG)).hasMessageContaining("status " + status);
    assertThat(service.statuses()).containsExactly(status);
  }

  @Test
  void aServiceThatIsDownIsAFailure() {
    Cdn cdn = open("fastly");
    service.close();

    assertThatThrownBy(() -> cdn.purge(ONE_TAG)).hasMessageContaining("can be reached");
  }

  @Test
  void eachWayToNameAPauseIsRead() {
    Cdn cdn = open("fastly");
    ZonedDateTime later = ZonedDateTime.now(ZoneOffset.UTC).plusMinutes(10);

    assertThat(pause(cdn, 429, "Retry-After", "120")).hasSeconds(120);
    assertThat(pause(cdn, 503, "Retry-After", "7")).hasSeconds(7);
    assertThat(pause(cdn, 429, "Retry-After", "soon")).isZero();
    assertThat(pause(cdn, 429, "Retry-After", DateTimeFormatter.RFC_1123_DATE_TIME.format(later)))
        .isBetween(Duration.ofMinutes(9), Duration.ofMinutes(11));
    assertThat(pause(cdn, 429, "Fastly-RateLimit-Reset", "" + later.toEpochSecond()))
        .isBetween(Duration.ofMinutes(9), Duration.ofMinutes(11));
  }

  private Duration pause(Cdn cdn, int status, String header, String value) {
    service.answerOnce(new Answer(status, "", Map.of(header, value)));
    return catchThrowableOfType(Cdn.RetryLater.class, () -> cdn.purge(ONE_TAG)).delay();
  }
}
