package dev.dollhouse.scenarios.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.scenarios.models.Product;
import dev.dollhouse.scenarios.site.Controller;
import dev.dollhouse.scenarios.site.Visitor;
import dev.dollhouse.scenarios.site.Warnings;
import dev.dollhouse.testservers.Example;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.thymeleaf.context.Context;
import org.thymeleaf.context.LazyContextVariable;

/** Runs the Thymeleaf examples of blocks and holes. */
public class BlocksManualTest extends InThymeleaf {
  private static final Product CHAIR = new Product(1, 1, "Chair");
  private static final Product TABLE = new Product(2, 1, "Table");

  @Test
  void aFragmentAndAnElement() throws IOException {
    String view = view("both", Example.in("docs/blocks.md", "<aside").withBody("Hi"));

    user("ann").get(view).shows("Hi <aside> Hi </aside>").hadHits(0);
    user("ann").get(view).shows("Hi <aside> Hi </aside>").wasHit();
    user("ben").get(view).rendered("both.html:1");
    user("ann", "admin").get(view).rendered("both.html:1");
    cache().invalidate("catalog");
    user("ann").get(view).rendered("both.html:3");
    clock().advance(Duration.ofMinutes(11));
    user("ann").get(view).rendered("both.html:3");
  }

  @Test
  void aLazyModelRunsNoQueryOnAHit() throws IOException {
    Example block = Example.in("docs/blocks.md", "ignore=\"bestSellers\"");
    var products = new Products();
    Consumer<Context> fill =
        Example.in("docs/blocks.md", "LazyContextVariable")
            .java()
            .importing(LazyContextVariable.class, Product.class)
            .given("products", products)
            .taking("context", Context.class);
    Controller controller =
        request -> {
          var context = new Context();
          fill.accept(context);
          return Map.of("bestSellers", context.getVariable("bestSellers"));
        };
    String body = "[[${bestSellers[0].name}]]";
    String shared = view(block.page(), block.withBody(body));

    Visitor ann = user("ann");
    String html = ann.get(shared, controller).wasMiss().html();
    assertThat(html).startsWith("Chair");
    user("ben").get(shared).shows(html).wasHit();
    assertThat(products.queries).isOne();
    cache().invalidate(CHAIR);
    user("ben").get(shared).wasMiss();

    String narrowed =
        view(shared + "-narrowed", block.replace("ignore=\"bestSellers\"", "").withBody(body));
    ann.get(narrowed, controller).wasMiss();
    ann.get(narrowed).wasHit();
    ann.get(narrowed + "?page=2").wasMiss();
    user("ben").get(narrowed).wasMiss();
    Warnings.assertOne("`bestSellers`");
  }

  @Test
  void aLoopHasAnEntryForEachItem() throws IOException {
    String view = view("loop", Example.in("docs/blocks.md", "th:each").withBody("[[${p.name}]]"));

    guest().get(view, Map.of("products", List.of(CHAIR, TABLE))).hadHits(0);
    guest()
        .get(view, Map.of("products", List.of(TABLE, new Product(1, 2, "Stool"))))
        .shows("<article> Table </article><article> Stool </article>")
        .hadHits(1);
  }

  @Test
  void theExampleForRailsUsersNeedsNoKey() throws IOException {
    String view = view("rails", Example.in("docs/migrating.md", "product.name").text());

    guest().get(view, Map.of("product", CHAIR)).shows("<h2>Chair</h2>").wasMiss();
    guest().get(view, Map.of("product", TABLE)).shows("<h2>Table</h2>").wasMiss();
    guest().get(view, Map.of("product", CHAIR)).shows("<h2>Chair</h2>").wasHit();
    guest().get(view, Map.of("product", new Product(1, 2, "Stool"))).shows("<h2>Stool</h2>");
  }

  @Test
  void holesAreRenderedOnAHit() throws IOException {
    String view = view("cart", Example.in("docs/holes.md", "th:each").text());
    var products = List.of(CHAIR, TABLE);

    user("ann")
        .get(view, Map.of("products", products, "cartCount", 1, "stock", new Stock(10)))
        .shows("1 in your cart <article> <b>11</b> </article> <article> <b>12</b> </article>")
        .wasMiss();
    user("ben")
        .get(view, Map.of("products", products, "cartCount", 2, "stock", new Stock(20)))
        .shows("2 in your cart <article> <b>21</b> </article> <article> <b>22</b> </article>")
        .wasHit();
  }

  public static final class Products {
    private volatile int queries;

    public synchronized List<Product> bestSellers() {
      queries++;
      return List.of(CHAIR);
    }
  }

  public record Stock(int base) {
    public long of(long id) {
      return base + id;
    }
  }
}
