package dev.dollhouse.hibernate;

import static dev.dollhouse.hibernate.Model.with;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.hibernate.Model.Brand;
import dev.dollhouse.hibernate.Model.Product;
import dev.dollhouse.thymeleaf.CacheDialect;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.hibernate.Hibernate;
import org.hibernate.Session;
import org.junit.jupiter.api.Test;
import org.thymeleaf.TemplateEngine;
import org.thymeleaf.context.Context;
import org.thymeleaf.context.LazyContextVariable;

class BlocksTest extends ShopFixture {
  private static final String ROWS =
      "<p th:each='p : ${products}' cache:ttl='1h' th:text='${p.name + \" by \" + p.brand.name}'></p>";

  private final TemplateEngine engine = new TemplateEngine();

  BlocksTest() {
    engine.addDialect(new CacheDialect(CACHE));
  }

  @Test
  void aBlockWithLazyDataShowsEveryChange() {
    Supplier<String> render =
        () ->
            render(
                "<div cache:ttl='1h' cache:ignore='products'>" + ROWS + "</div>",
                session ->
                    new LazyContextVariable<List<Product>>() {
                      @Override
                      protected List<Product> loadValue() {
                        return products(session);
                      }
                    });
    String first = render.get();
    assertThat(statementsOf(() -> assertThat(render.get()).isEqualTo(first))).isZero();
    write(session -> product(session, 1).name = "Cot");
    assertThat(render.get()).contains("Cot by new");
    write(session -> session.find(Brand.class, 1L).name = "Tiny");
    assertThat(render.get()).contains("Cot by Tiny", "new by Tiny");
    write(
        session -> {
          Product product = with(3, new Product());
          product.name = "Lamp";
          product.brand = session.getReference(Brand.class, 2L);
          session.persist(product);
        });
    assertThat(render.get()).contains("Lamp by new");
  }

  @Test
  void aBlockDependsOnAnEntityThatTheSessionHeldBeforeIt() {
    String template = "<p cache:ttl='1h' cache:ignore='products' th:text='${products}'></p>";
    Function<Session, Object> brandName =
        session -> {
          session.find(Brand.class, 1L);
          return new LazyContextVariable<String>() {
            @Override
            protected String loadValue() {
              return products(session).get(0).brand.getName();
            }
          };
        };
    render(template, brandName);
    assertThat(statementsOf(() -> render(template, brandName))).as("a hit").isOne();
    write(session -> session.find(Brand.class, 1L).name = "Tiny");
    assertThat(render(template, brandName)).contains("Tiny");
  }

  @Test
  void anEditLeavesTheOtherRowAHit() {
    render(ROWS, BlocksTest::products);
    rename(Product.class, 1);
    // A miss would load the brand as well.
    assertThat(statementsOf(() -> render(ROWS, session -> List.of(product(session, 2))))).isOne();
  }

  @Test
  void keyingAndTaggingLoadNoAssociation() {
    String names = "<p th:each='p : ${products}' cache:ttl='1h' th:text='${p.name}'></p>";
    assertThat(statementsOf(() -> render(names, BlocksTest::products))).as("a miss").isOne();
    assertThat(statementsOf(() -> render(names, BlocksTest::products))).as("a hit").isOne();
    assertThat(statementsOf(() -> reading(BlocksTest::products))).as("a value").isOne();
  }

  @Test
  void keyingAndTaggingLoadNoCollectionBehindAView() {
    String template = "<p cache:ttl='1h' th:text='${products != null}'></p>";
    List<Function<Product, Object>> views =
        List.of(
            product -> Collections.unmodifiableList(product.reviews),
            product -> Collections.unmodifiableSet(product.labels),
            product -> Collections.synchronizedList(Collections.unmodifiableList(product.photos)));

    for (Function<Product, Object> view : views) {
      assertThat(statementsOf(() -> render(template, session -> view.apply(product(session, 1)))))
          .isOne();
    }
  }

  @Test
  void aViewOfALoadedCollectionIsKeyedByItsElements() {
    Function<Session, Object> photos =
        session -> {
          List<Model.Photo> lazy = product(session, 1).photos;
          Hibernate.initialize(lazy);
          return Collections.unmodifiableList(lazy);
        };
    String template = "<p cache:ttl='1h' th:text='${products[0].name}'></p>";

    assertThat(render(template, photos)).isEqualTo("<p>new</p>");
    write(session -> session.find(Model.Photo.class, 1L).name = "Front");
    assertThat(render(template, photos)).isEqualTo("<p>Front</p>");
  }

  private static List<Product> products(Session session) {
    return session.createQuery("from Product order by id", Product.class).list();
  }

  private String render(String template, Function<Session, Object> products) {
    return FACTORY.fromSession(
        session ->
            engine.process(
                template, new Context(Locale.ROOT, Map.of("products", products.apply(session)))));
  }
}
