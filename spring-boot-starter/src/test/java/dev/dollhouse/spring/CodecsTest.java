package dev.dollhouse.spring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatRuntimeException;

import dev.dollhouse.Codec;
import dev.dollhouse.FragmentCache;
import dev.dollhouse.ValueCache;
import dev.dollhouse.testservers.Example;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.ObjectMapper;

public class CodecsTest {
  public record Price(long cents) {}

  public record Offer(String name, Map<String, Price> prices, List<Offer> parts) {}

  static List<Codec<List<Offer>>> codecs() {
    return List.of(
        JacksonCodec.of(new ObjectMapper(), new TypeReference<List<Offer>>() {}),
        Jackson2Codec.of(
            new com.fasterxml.jackson.databind.ObjectMapper(),
            new com.fasterxml.jackson.core.type.TypeReference<List<Offer>>() {}));
  }

  @ParameterizedTest
  @MethodSource("codecs")
  void aValueIsLoadedOnceAndEachReaderGetsACopy(Codec<List<Offer>> codec) {
    var offers = List.of(new Offer("Stühle 🪑", Map.of("EUR", new Price(1999)), List.of()));
    var loads = new AtomicInteger();
    try (FragmentCache cache = FragmentCache.builder().release("1").build()) {
      var values =
          cache
              .values("offers", codec, Duration.ofHours(1))
              .build(
                  (String key) -> {
                    loads.incrementAndGet();
                    return offers;
                  });
      assertThat(values.get("all")).isEqualTo(offers);
      values.get("all").clear();
      assertThat(values.get("all")).isEqualTo(offers);
      assertThat(loads).hasValue(1);
    }
  }

  @Test
  void theManualsExampleGivesEachReaderACopy() {
    var offers = new Offers();
    try (FragmentCache cache = FragmentCache.builder().release("1").build()) {
      ValueCache<String, List<Offer>> values =
          Example.in("docs/spring-boot.md", "JacksonCodec")
              .java()
              .importing(JacksonCodec.class, TypeReference.class, Offer.class)
              .given("cache", cache)
              .given("mapper", new ObjectMapper())
              .given("offers", offers)
              .run("byCategory");

      values.get("chairs").clear();
      assertThat(values.get("chairs")).extracting(Offer::name).containsExactly("chairs #1");
    }
  }

  public static final class Offers {
    private int queries;

    public List<Offer> findByCategory(String category) {
      return List.of(new Offer(category + " #" + ++queries, Map.of(), List.of()));
    }
  }

  @ParameterizedTest
  @MethodSource("codecs")
  void damagedBytesThrow(Codec<List<Offer>> codec) {
    assertThatRuntimeException().isThrownBy(() -> codec.decode("[{".getBytes(UTF_8)));
  }

  @Test
  void theFormatNamesTheFieldsOfNestedTypes() {
    assertThat(JacksonCodec.of(new ObjectMapper(), Offer.class).format())
        .contains("Offer.name", "Price.cents");
  }

  @SuppressWarnings("ArrayRecordComponent")
  record Pages(List<? extends Price>[] prices) {}

  @SuppressWarnings("ArrayRecordComponent")
  record Grid(Price[][] prices) {}

  @Test
  void theFormatSeesThroughArraysAndWildcards() {
    assertThat(JacksonCodec.of(new ObjectMapper(), Pages.class).format()).contains("Price.cents");
    assertThat(JacksonCodec.of(new ObjectMapper(), Grid.class).format()).contains("Price.cents");
  }
}
