package dev.dollhouse.hibernate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.FragmentCache;
import dev.dollhouse.testservers.Example;
import dev.dollhouse.thymeleaf.CacheDialect;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManager;
import jakarta.persistence.FetchType;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;
import java.util.function.Consumer;
import org.hibernate.Session;
import org.hibernate.SessionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.thymeleaf.TemplateEngine;
import org.thymeleaf.context.Context;

/** Public, as are its nested classes, because the example is compiled in another package. */
public class HibernateManualTest {
  private static final String BLOCK =
      "<p cache:ttl='1h'><b th:each='p : ${products}'>[[${p.brand.name}]]</b></p>";

  private final FragmentCache cache = FragmentCache.builder().build();
  private final SessionFactory factory =
      Databases.of(Brand.class, Product.class).buildSessionFactory();
  private final TemplateEngine templates = new TemplateEngine();
  private final ViewModel model = new ViewModel();

  @AfterEach
  void close() {
    factory.close();
    cache.close();
  }

  @Test
  void aHitRunsNoSqlAndRenamingTheBrandPurgesTheBlock() {
    EntityPurging.attach(cache, factory);
    templates.addDialect(new CacheDialect(cache));
    factory.inTransaction(
        session -> {
          var product = new Product();
          product.brand = new Brand();
          session.persist(product.brand);
          session.persist(product);
        });
    String[] halves = Example.in("docs/hibernate.md", "cache.lazy").text().split("\n\n", 2);
    Consumer<EntityManager> controller = compile(halves[0]);
    Consumer<EntityManager> rename = compile(halves[1]);

    assertThat(render(controller)).isEqualTo("<p><b>Bolt</b></p>");
    factory.getStatistics().clear();
    assertThat(render(controller)).isEqualTo("<p><b>Bolt</b></p>");
    assertThat(factory.getStatistics().getPrepareStatementCount()).isZero();

    factory.inTransaction(rename::accept);
    assertThat(render(controller)).isEqualTo("<p><b>Acme</b></p>");
  }

  private Consumer<EntityManager> compile(String code) {
    return new Example("docs/hibernate.md", "java", code)
        .java()
        .importing(Brand.class, Product.class)
        .given("cache", cache)
        .given("model", model)
        .taking("em", EntityManager.class);
  }

  private String render(Consumer<EntityManager> controller) {
    try (Session session = factory.openSession()) {
      controller.accept(session);
      return templates.process(BLOCK, model.context);
    }
  }

  /** Takes the place of Spring MVC's {@code Model}. */
  public static final class ViewModel {
    private final Context context = new Context();

    public void addAttribute(String name, Object value) {
      context.setVariable(name, value);
    }
  }

  @Entity(name = "Brand")
  public static class Brand {
    @Id long id = 1;
    String name = "Bolt";

    public String getName() {
      return name;
    }

    public void setName(String name) {
      this.name = name;
    }
  }

  @Entity(name = "Product")
  public static class Product {
    @Id long id = 1;

    @ManyToOne(fetch = FetchType.LAZY)
    Brand brand;

    public Brand getBrand() {
      return brand;
    }
  }
}
