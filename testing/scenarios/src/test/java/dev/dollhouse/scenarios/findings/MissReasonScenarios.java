package dev.dollhouse.scenarios.findings;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.report.BlockReport;
import dev.dollhouse.report.RequestReport.Node;
import dev.dollhouse.scenarios.site.Visitor;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The reason for a miss names the read that changed. */
interface MissReasonScenarios extends InDevMode {
  private List<Node> blocks() {
    return cache().report().requests().get(0).blocks();
  }

  private List<String> reasons(String view, Map<String, ?> model) {
    guest().get(view, model).succeeded();
    return blocks().stream().map(Node::reason).toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {"entity", "versioned entity", "bean", "record", "record without id"})
  default void aNewPriceInOneCardOfALoop(String shape) {
    String view = page(cards("", "[[${p.name}]] [[${p.price}]]"));
    IntFunction<Map<String, ?>> model =
        price ->
            Map.of(
                "items",
                List.of(
                    Offers.of(shape, 1, 5), Offers.of(shape, 2, price), Offers.of(shape, 3, 14)));
    guest().get(view, model.apply(12));

    assertThat(reasons(view, model.apply(14)))
        .containsExactly("", "`p.price` changed from 12 to 14", "");
    assertThat(reasons(view, model.apply(15)))
        .containsExactly("", "`p.price` changed from 14 to 15", "");
  }

  @ParameterizedTest
  @ValueSource(strings = {"entity", "bean", "record"})
  default void anotherModelIsANewKeyAndNoChange(String shape) {
    String view = blockPage("", "[[${p.name}]] [[${p.price}]]");
    guest().get(view, Map.of("p", Offers.of(shape, 1, 12)));

    assertThat(reasons(view, Map.of("p", Offers.of(shape, 2, 30))))
        .singleElement()
        .asString()
        .startsWith("new key: ")
        .contains("`p.name` = Tea 2");
    assertThat(reasons(view, Map.of("p", Offers.of(shape, 1, 14))))
        .containsExactly("`p.price` changed from 12 to 14");
  }

  @Test
  default void aNewVersionIsNamedIfNoReadShowsTheChange() {
    String view = blockPage("", "[[${p.name}]]");
    guest().get(view, Map.of("p", Offers.of("versioned entity", 1, 12)));

    assertThat(reasons(view, Map.of("p", Offers.of("versioned entity", 1, 14))))
        .containsExactly("`p` (versioned/1) changed from version 112 to 114");
  }

  @Test
  default void theItemsOfAnInnerLoopHaveOneName() {
    String view = blockPage("", each("o", "offers", "[[${o.price}]]"));
    Object first = Offers.of("record", 1, 5);
    guest().get(view, Map.of("offers", List.of(first, Offers.of("record", 2, 12))));

    assertThat(reasons(view, Map.of("offers", List.of(first, Offers.of("record", 2, 14)))))
        .containsExactly("`o.price` of row/2 changed from 12 to 14");
    assertThat(reasons(view, Map.of("offers", List.of(first))))
        .containsExactly("`the size of offers` changed from 2 to 1; `offers` lost row/2");
    assertThat(cache().report().blocks().get(0).parts())
        .extracting(BlockReport.Part::name)
        .containsExactlyInAnyOrder("the size of offers", "o.price");
  }

  @Test
  default void aTextIsQuoted() {
    String view = blockPage("", "[[${p.name}]]");
    guest().get(view, Map.of("p", new Shelves.Item(1, "Tea")));

    assertThat(reasons(view, Map.of("p", new Shelves.Item(1, "Green tea"))))
        .containsExactly("`p.name` changed from “Tea” to “Green tea”");
  }

  @Test
  default void theResultOfACallIsNeverShown() {
    String view = blockPage("", "[[${greeter.text}]]");
    guest().get(view, Map.of("greeter", new Shelves.Service(() -> "Dear Annabel")));

    assertThat(reasons(view, Map.of("greeter", new Shelves.Service(() -> "Dear Benedict"))))
        .containsExactly("`greeter.text` changed");
    assertThat(cache().report().toString()).doesNotContain("Annabel", "Benedict");
  }

  @Test
  default void thePropertiesOfTheVisitorAreNeverShown() {
    String view =
        page(
            block("", "[[${currentUser.name}]]")
                + "\n"
                + block("vary=\"user\"", "[[${owner.name}]]"));
    Visitor ann = user("ann");
    for (String name : List.of("Annabel Lee", "Annabel Poe")) {
      var person = new Shelves.Item(7, name);
      ann.get(view, Map.of("currentUser", person, "owner", person)).succeeded();
    }

    assertThat(blocks())
        .extracting(Node::reason)
        .containsExactly("`currentUser.name` changed", "`owner.name` changed");
    assertThat(cache().report().toString()).doesNotContain("Annabel", "item/7");
  }

  @Test
  default void checkingAHitMakesNoCallTwice() {
    String view =
        blockPage(
            "ignore=\"renders\"",
            "[[${renders.text}]][[${stock.text}]]" + cards("", "[[${p.name}]][[${stock.text}]]"));
    var renders = new AtomicInteger();
    var calls = new AtomicInteger();
    Map<String, ?> model =
        Map.of(
            "items", Shelves.page(1, Shelves::product),
            "renders", new Shelves.Service(() -> renders.incrementAndGet() > 0 ? "In " : ""),
            "stock", new Shelves.Service(() -> calls.incrementAndGet() > 0 ? "stock" : ""));

    for (int request = 1; request <= 12; request++) {
      guest().get(view, model).succeeded();
      assertThat(calls).hasValue(6 * request);
    }

    assertThat(renders.get()).as("the miss and the checks").isBetween(3, 6);
    assertQuiet();
  }
}
