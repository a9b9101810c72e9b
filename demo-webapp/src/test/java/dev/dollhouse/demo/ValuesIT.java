package dev.dollhouse.demo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.testservers.Await;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The ranking and the stock levels, in a shop where they are fresh for only a second. */
class ValuesIT {
  @RegisterExtension
  static final RunningShop shop =
      new RunningShop(Server.JETTY_12, "-Dshop.value-seconds=1")
          .expectingWarning("The loader of stock failed");

  private final Visitor guest = shop.guest();
  private Visitor admin;

  @BeforeEach
  void startWithAWorkingWarehouse() throws Exception {
    admin = shop.admin();
    setWarehouse("WORKING");
  }

  @Test
  void aRankingThatIsRefreshedEverySecondStillFollowsAnEditAtOnce() throws Exception {
    List<String> before = ranking(cached("/"));
    assertThat(before).hasSize(6);

    String edit = admin.get(before.get(0)).link(".reviews .edit");
    admin.submit(admin.get(edit), Map.of("stars", "1"));

    assertThat(ranking(guest.get("/"))).doesNotContain(before.get(0));
    assertThat(ranking(cached("/"))).startsWith(before.subList(1, 6).toArray(String[]::new));
  }

  @ParameterizedTest
  @CsvSource({"FAILING, /products/10", "HANGING, /products/11"})
  void theLastGoodLevelOutlastsABrokenWarehouse(String state, String path) throws Exception {
    String level = cached(path).text(".stock");
    assertThat(level).matches("\\d+ in stock");
    String failures = failedCalls();

    setWarehouse(state);

    Await.until(
        "the warehouse is asked again",
        () -> {
          assertThat(guest.get(path).text(".stock")).isEqualTo(level);
          return !failedCalls().equals(failures);
        });
    assertThat(cached(path).text(".stock")).isEqualTo(level);
  }

  @ParameterizedTest
  @CsvSource({"FAILING, /products/20", "HANGING, /products/21"})
  void withoutAGoodLevelThePageSaysSoUntilTheWarehouseIsMended(String state, String path)
      throws Exception {
    setWarehouse(state);
    assertThat(cached(path).text(".stock")).startsWith("We cannot check the stock");

    setWarehouse("WORKING");
    Await.until("the level shows", () -> guest.get(path).text(".stock").endsWith(" in stock"));
  }

  /** Asks as a guest until the whole page is a hit. */
  private Page cached(String path) {
    AtomicReference<Page> page = new AtomicReference<>();
    Await.until(
        path + " is cached",
        () -> {
          page.set(guest.get(path));
          return page.get().isHit();
        });
    return page.get();
  }

  private void setWarehouse(String state) throws Exception {
    Page saved = admin.submit(admin.get("/admin/controls"), "#warehouse", Map.of("state", state));
    assertThat(saved.html().expectFirst("#state [selected]").val()).isEqualTo(state);
  }

  private String failedCalls() throws Exception {
    return admin.get("/admin/controls").text("#failed-calls");
  }

  private static List<String> ranking(Page home) {
    return home.html().select(".ranking a").eachAttr("href");
  }
}
