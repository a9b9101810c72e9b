package dev.dollhouse;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.testservers.Example;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs the Java examples of the manual's page on values. */
public class ValuesManualTest {
  private final FragmentCache cache = FragmentCache.builder().build();
  private final Shop shop = new Shop();

  @AfterEach
  void close() {
    cache.close();
  }

  @Test
  void loadsOnce() {
    ValueCache<String, String> commits =
        Example.in("docs/values.md", "github-commits")
            .java()
            .given("cache", cache)
            .given("github", new GitHub())
            .run("commits");

    assertThat(commits.get("4f2a9c1")).isEqualTo("4f2a9c1 #1");
    cache.invalidate("github-commits");
    assertThat(commits.get("4f2a9c1")).isEqualTo("4f2a9c1 #2");
  }

  @Test
  void sharesWhatAnImmutableCodecGives() {
    Codec<Object> codec =
        Example.in("docs/values.md", "class StockCodec")
            .java()
            .importing(ByteBuffer.class)
            .declare("new StockCodec()");
    byte[] bytes = {0, 0, 0, 3, 0, 0, 0, 7};
    ValueCache<Long, Object> stock =
        cache.values("stock", codec, Duration.ofHours(1)).build(id -> codec.decode(bytes));

    assertThat(stock.get(1L)).hasToString("Stock[units=3, incoming=7]").isSameAs(stock.get(1L));
    assertThat(codec.encode(stock.get(1L))).isEqualTo(bytes);
  }

  @ParameterizedTest
  @CsvSource({"0, 20, 20", "2, 10, 9", "3, 0, 0"})
  void pagesAndHidesWithoutRankingAgain(int page, int shownAtFirst, int shownAfterHiding) {
    String paging = Example.in("docs/values.md", "shop.rank(").text();
    List<List<Long>> pages =
        Example.in("docs/values.md", "shop.hide(")
            .replace("ValueCache<", paging + "ValueCache<")
            .java()
            .given("cache", cache)
            .given("shop", shop)
            .given("page", page)
            .run("List.of(shown, visible, ranking.get(\"chairs\"))");

    assertThat(pages.get(0)).hasSize(shownAtFirst);
    assertThat(pages.get(1)).hasSize(shownAfterHiding).doesNotContain(42L);
    assertThat(pages.get(2)).contains(42L);
    assertThat(shop.rankings).isOne();
  }

  @Test
  void keepsLocalesApart() {
    Function<Locale, String> cart =
        Example.in("docs/values.md", "record Label")
            .java()
            .given("cache", cache)
            .given("shop", shop)
            .run("(Function<Locale, String>) locale -> labels.get(new Label(\"cart\", locale))");

    assertThat(cart.apply(Locale.FRENCH)).isEqualTo("cart in fr #1");
    assertThat(cart.apply(Locale.GERMAN)).isEqualTo("cart in de #2");
    assertThat(cart.apply(Locale.FRENCH)).isEqualTo("cart in fr #1");
  }

  public static final class GitHub {
    private int calls;

    public String commit(String sha) {
      return sha + " #" + ++calls;
    }
  }

  public static final class Shop {
    private final List<Long> hidden = new ArrayList<>();
    private int rankings;
    private int translations;

    public List<Long> rank(String unusedCategory) {
      rankings++;
      return LongStream.range(40, 90).boxed().toList();
    }

    public void hide(long id) {
      hidden.add(id);
    }

    public List<Long> hiddenIds(String unusedCategory) {
      return hidden;
    }

    public String translate(String code, Locale locale) {
      return code + " in " + locale + " #" + ++translations;
    }
  }
}
