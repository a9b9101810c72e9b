package dev.dollhouse;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs the Java examples of the manual's page on values. */
class ValuesManualTest {
  private final FragmentCache cache = FragmentCache.builder().build();
  private final AtomicInteger loads = new AtomicInteger();
  private final GitHub github = sha -> sha + " #" + loads.incrementAndGet();
  private final Shop shop = new Shop();

  @AfterEach
  void close() {
    cache.close();
  }

  @Test
  void holdsEveryExample() throws IOException {
    String source = Files.readString(Path.of("src/test/java/dev/dollhouse/ValuesManualTest.java"));
    var examples =
        Pattern.compile("(?ms)^```java\\R(.*?)^```")
            .matcher(Files.readString(Path.of("../docs/values.md")))
            .results();
    assertThat(examples)
        .isNotEmpty()
        .allSatisfy(example -> assertThat(source).containsIgnoringWhitespaces(example.group(1)));
  }

  @Test
  void loadsOnce() {
    ValueCache<String, String> commits =
        cache
            .values("github-commits", Codec.text(), Duration.ofHours(1))
            .staleWhileRefresh(Duration.ofMinutes(10))
            .staleOnError(Duration.ofDays(1))
            .timeout(Duration.ofSeconds(30))
            .build(sha -> github.commit(sha));
    String json = commits.get("4f2a9c1");

    assertThat(commits.get("4f2a9c1")).isEqualTo(json).isEqualTo("4f2a9c1 #1");
    cache.invalidate("github-commits");
    assertThat(commits.get("4f2a9c1")).isEqualTo("4f2a9c1 #2");
  }

  @Test
  void sharesWhatAnImmutableCodecGives() {
    ValueCache<Long, Stock> stock =
        cache.values("stock", new StockCodec(), Duration.ofHours(1)).build(id -> new Stock(3, 7));

    assertThat(stock.get(1L)).isEqualTo(new Stock(3, 7)).isSameAs(stock.get(1L));
  }

  @ParameterizedTest
  @CsvSource({"0, 20, true", "1, 20, false", "2, 10, false", "3, 0, false"})
  void pagesAndHidesWithoutRankingAgain(int page, int size, boolean hadTheItem) {
    ValueCache<String, List<Long>> ranking =
        cache
            .values("ranking", Codec.ids(), Duration.ofMinutes(10))
            .staleWhileRefresh(Duration.ofHours(1))
            .build(category -> shop.rank(category));

    List<Long> ids = ranking.get("chairs");
    int from = Math.min(page * 20, ids.size());
    List<Long> shown = ids.subList(from, Math.min(from + 20, ids.size()));

    assertThat(shown).hasSize(size);
    assertThat(shown.contains(42L)).isEqualTo(hadTheItem);

    ValueCache<String, List<Long>> hidden =
        cache
            .values("hidden", Codec.ids(), Duration.ofHours(1))
            .build(category -> shop.hiddenIds(category));

    shop.hide(42L);
    hidden.invalidate("chairs");

    Set<Long> skipped = Set.copyOf(hidden.get("chairs"));
    List<Long> visible =
        ids.stream().filter(id -> !skipped.contains(id)).skip(page * 20L).limit(20).toList();

    assertThat(visible).doesNotContain(42L).hasSize(size == 10 ? 9 : size);
    assertThat(ranking.get("chairs")).isSameAs(ids);
  }

  @Test
  void keepsLocalesApart() {
    record Label(String code, Locale locale) {}

    ValueCache<Label, String> labels =
        cache
            .values("labels", Codec.text(), Duration.ofDays(1))
            .build(label -> shop.translate(label.code(), label.locale()));

    assertThat(labels.get(new Label("cart", Locale.FRENCH))).isEqualTo("cart in fr");
    assertThat(labels.get(new Label("cart", Locale.GERMAN))).isEqualTo("cart in de");
  }

  record Stock(int units, int incoming) {}

  static final class StockCodec implements Codec<Stock> {
    @Override
    public byte[] encode(Stock stock) {
      return ByteBuffer.allocate(8).putInt(stock.units()).putInt(stock.incoming()).array();
    }

    @Override
    public Stock decode(byte[] bytes) {
      ByteBuffer in = ByteBuffer.wrap(bytes);
      return new Stock(in.getInt(), in.getInt());
    }

    @Override
    public String format() {
      return "stock-1";
    }

    @Override
    public boolean isImmutable() {
      return true;
    }
  }

  interface GitHub {
    String commit(String sha);
  }

  static final class Shop {
    private final List<Long> hidden = new ArrayList<>();

    List<Long> rank(String unusedCategory) {
      return LongStream.range(40, 90).boxed().toList();
    }

    void hide(long id) {
      hidden.add(id);
    }

    List<Long> hiddenIds(String unusedCategory) {
      return hidden;
    }

    String translate(String code, Locale locale) {
      return code + " in " + locale;
    }
  }
}
