package dev.dollhouse.demo;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/**
 * Outside its mistakes, the shop is healthy. A finding that comes and goes during the walk fails it
 * too, since each is logged as a warning.
 */
class NoFindingsIT {
  @RegisterExtension
  static final RunningShop shop = new RunningShop(Server.JETTY_12, "-Ddollhouse.mode=dev");

  @Test
  void aWalkThroughTheWholeShopFindsNothing() throws Exception {
    Visitor guest = shop.guest();
    Visitor alice = shop.customer("alice");
    Visitor bob = shop.customer("bob");
    Visitor admin = shop.admin();
    List<String> lists = lists(guest);
    Set<String> products = new LinkedHashSet<>();
    for (String list : lists) {
      products.addAll(links(guest, list, ".card > a"));
    }
    assertThat(products).hasSize(504);

    for (Visitor visitor : List.of(guest, guest, alice, bob)) {
      visit(visitor, products);
      visit(visitor, lists);
      visit(visitor, List.of("/", "/sign-in", "/cart"));
      assertThat(visitor.get("/products/0").status()).isEqualTo(404);
    }
    for (int i = 0; i < lists.size(); i += 5) {
      String list = lists.get(i);
      edit(admin, list, i);
      buy(alice, list);
      buy(bob, list);
      visit(guest, List.of("/", list));
    }
    visit(admin, List.of("/", "/admin/controls"));

    DevReport report = new DevReport(shop);
    assertThat(report.findings()).isEmpty();
    assertThat(report.blocksWithHits())
        .contains("house", "best-sellers", "popular", "product-details", "product-review")
        .contains("menu", "account", "list", "card", "card-review", "rewards");
  }

  /** Every page of every category, in Thymeleaf and in JSP. */
  private static List<String> lists(Visitor visitor) throws Exception {
    List<String> lists = new ArrayList<>();
    for (String category : links(visitor, "/", ".menu a")) {
      lists.addAll(links(visitor, category, ".pager a"));
      lists.addAll(links(visitor, "/jsp" + category, ".pager a"));
    }
    return lists;
  }

  private static List<String> links(Visitor visitor, String path, String selector)
      throws Exception {
    return visitor.get(path).html().select(selector).eachAttr("href");
  }

  private static void visit(Visitor visitor, Iterable<String> paths) throws Exception {
    for (String path : paths) {
      assertThat(visitor.get(path).status()).as(path).isEqualTo(200);
    }
  }

  /** Edits a product from the list, and a review from that product's page. */
  private static void edit(Visitor admin, String list, int number) throws Exception {
    String name = "Edition " + number;
    Page saved =
        admin.submit(admin.get(admin.get(list).link(".facts .edit")), Map.of("name", name));
    assertThat(saved.text(".card h2")).isEqualTo(name);

    Page product = admin.get(saved.link(".card > a"));
    saved = admin.submit(admin.get(product.link(".reviews .edit")), Map.of("text", name));
    assertThat(saved.text(".reviews p")).isEqualTo(name);
  }

  /** Adds a product from the list and from its own page, and takes it out of the cart again. */
  private static void buy(Visitor customer, String list) throws Exception {
    Page added = customer.submit(customer.get(list), Map.of());
    added = customer.submit(customer.get(added.link(".card > a")), Map.of());
    assertThat(added.text(".in-cart")).isEqualTo("2 in cart");
    assertThat(customer.submit(customer.get("/cart"), Map.of()).text(".count")).isEqualTo("0");
  }
}
