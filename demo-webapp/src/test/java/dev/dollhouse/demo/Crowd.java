package dev.dollhouse.demo;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import org.jsoup.nodes.Document;

/** Customers, guests and an admin who use the shop at once, and check every page that they get. */
final class Crowd {
  private static final int CUSTOMERS = 20;
  private static final int PRODUCTS = 504;
  private static final List<String> ROOMS =
      List.of("bedroom", "bathroom", "lighting", "lounge", "kitchen", "garden");

  final AtomicLong pages = new AtomicLong();
  final AtomicLong pageHits = new AtomicLong();
  final AtomicLong edits = new AtomicLong();
  final AtomicLong newUrls = new AtomicLong();

  /** The size of the pages that were stored under those URLs. */
  final AtomicLong newBytes = new AtomicLong();

  private final Random random = new Random(1);
  private final List<Customer> customers = new ArrayList<>();
  private final Visitor guest;
  private final Visitor admin;

  private record Customer(Visitor visitor, String name, String token, AtomicLong inCart) {}

  private interface Step {
    void take() throws Exception;
  }

  Crowd(RunningShop shop) throws Exception {
    guest = shop.guest();
    admin = shop.admin();
    for (int i = 0; i < CUSTOMERS; i++) {
      String name = i % 2 == 0 ? "alice" : "bob";
      Visitor visitor = shop.customer(name);
      customers.add(new Customer(visitor, name, visitor.token(), new AtomicLong()));
    }
  }

  void shopFor(Duration time) throws Exception {
    long end = System.nanoTime() + time.toNanos();
    List<Step> steps =
        List.of(
            () -> shop(customers.get(random.nextInt(CUSTOMERS / 2))),
            () -> shop(customers.get(CUSTOMERS / 2 + random.nextInt(CUSTOMERS / 2))),
            () -> browse(anyPath()),
            () -> crawl(1),
            () -> crawl(2),
            this::edit);
    ExecutorService threads = Executors.newFixedThreadPool(steps.size());
    try {
      for (Future<Void> done :
          threads.invokeAll(steps.stream().map(step -> repeat(step, end)).toList())) {
        done.get();
      }
    } finally {
      threads.shutdownNow();
    }
  }

  private static Callable<Void> repeat(Step step, long end) {
    return () -> {
      while (System.nanoTime() - end < 0) {
        step.take();
      }
      return null;
    };
  }

  private void shop(Customer customer) throws Exception {
    Page page;
    if (random.nextInt(10) == 0 && customer.inCart.get() < 50) {
      customer.inCart.incrementAndGet();
      page = customer.visitor.post("/cart/" + anyProduct(), Map.of("_csrf", customer.token));
    } else {
      page = customer.visitor.get(anyPath());
    }
    Document html = served(page).html();
    assertThat(html.select(".account b").text()).isEqualTo(customer.name);
    assertThat(html.select(".count").text()).isEqualTo(customer.inCart.toString());
    assertThat(html.select("[name=_csrf]").eachAttr("value")).containsOnly(customer.token);
    assertThat(html.select(".edit, .controls")).isEmpty();
  }

  private Page browse(String path) throws Exception {
    Page page = served(guest.get(path));
    assertThat(page.body()).doesNotContain("_csrf", "Hello,", "in-cart", "/admin/");
    return page;
  }

  /** Asks for a new URL. A rule whose pages are seldom reused stores one on its second request. */
  private void crawl(int requests) throws Exception {
    String path = "/?visit=" + newUrls.incrementAndGet();
    for (int i = 0; i < requests; i++) {
      Page page = browse(path);
      if (page.header("Cache-Status").contains("; stored")) {
        newBytes.addAndGet(page.body().length());
      }
    }
  }

  /** Renames a product, which purges it. */
  private void edit() throws Exception {
    String product = "/products/" + anyProduct();
    String name = "Piece " + edits.incrementAndGet();
    browse(product);
    served(admin.submit(served(admin.get("/admin" + product)), Map.of("name", name)));
    assertThat(browse(product).text("h1")).isEqualTo(name);
  }

  private Page served(Page page) {
    assertThat(page.status()).as("the status of %s", page.url()).isEqualTo(200);
    assertThat(page.body().strip()).endsWith("</html>");
    pages.incrementAndGet();
    pageHits.addAndGet(page.isHit() ? 1 : 0);
    return page;
  }

  private String anyPath() {
    String list = "/categories/" + ROOMS.get(pick(ROOMS.size())) + "?page=" + (1 + pick(3));
    return List.of("/", list, "/jsp" + list, "/products/" + anyProduct()).get(random.nextInt(4));
  }

  private int anyProduct() {
    return 1 + pick(PRODUCTS);
  }

  /** Favours the first two, so that visitors meet on the same entries while those are edited. */
  private int pick(int count) {
    return random.nextInt(random.nextInt(4) == 0 ? count : 2);
  }
}
