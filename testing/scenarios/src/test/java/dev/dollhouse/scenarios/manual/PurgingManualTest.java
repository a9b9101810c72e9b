package dev.dollhouse.scenarios.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.CacheKeyed;
import dev.dollhouse.ScheduledPurge;
import dev.dollhouse.scenarios.models.Product;
import dev.dollhouse.scenarios.models.Review;
import dev.dollhouse.testservers.Example;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;
import org.springframework.test.util.ReflectionTestUtils;
import org.springframework.transaction.TransactionManager;
import org.springframework.transaction.annotation.AnnotationTransactionAttributeSource;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.transaction.interceptor.TransactionInterceptor;
import org.springframework.transaction.support.TransactionTemplate;

/** Runs the examples of the manual's page on purging. */
public class PurgingManualTest extends InThymeleaf {
  private static final Review REVIEW = new Review(1, 1, "Sturdy");
  private static final Product CHAIR = new Product(1, 1, "Chair");

  /** The blocks are for a review, a chair, a table, the catalog, a default name and nothing. */
  @BeforeAll
  void writeBlocks() throws IOException {
    view(
        "shop/blocks",
        """
        <cache:fragment ttl="1d" name="a" ignore="mark" key="${review}">[[${mark}]]</cache:fragment>
        <cache:fragment ttl="1d" name="b" ignore="mark" key="${chair}">[[${mark}]]</cache:fragment>
        <cache:fragment ttl="1d" name="c" ignore="mark" key="${table}">[[${mark}]]</cache:fragment>
        <cache:fragment ttl="1d" name="d" ignore="mark" tags="catalog">[[${mark}]]</cache:fragment>
        <cache:fragment ttl="1d" ignore="mark">[[${mark}]]</cache:fragment>
        <cache:fragment ttl="1d" name="f" ignore="mark">[[${mark}]]</cache:fragment>
        """);
  }

  @Test
  void eachCallDropsWhatItsCommentSays() {
    assertThat(Example.in("docs/purging.md", "invalidateMatching").lines())
        .map(
            line ->
                dropped(
                    () ->
                        line.java()
                            .importing(Product.class)
                            .given("cache", cache())
                            .given("review", REVIEW)
                            .given("product", CHAIR)
                            .run()))
        .containsExactly("X - - - - -", "- X - X - -", "- X X - - -", "- - - - X -", "X X X X X X");
  }

  @Test
  void aPurgeInATransactionWaitsForTheCommit() throws Exception {
    try (var database = new SingleConnectionDataSource("jdbc:h2:mem:", true)) {
      var jdbc = new JdbcTemplate(database);
      jdbc.execute("create table product as select 100.0 as price");
      var manager = new DataSourceTransactionManager(database);
      Object service =
          transactional(
              manager,
              Example.in("docs/purging.md", "@Transactional")
                  .java()
                  .importing(Transactional.class, Product.class)
                  .given("cache", cache())
                  .given("jdbc", jdbc)
                  .declare("this"));
      Runnable reprice = () -> ReflectionTestUtils.invokeMethod(service, "reprice");
      Runnable repriceAndRollBack =
          () ->
              new TransactionTemplate(manager)
                  .executeWithoutResult(
                      transaction -> {
                        reprice.run();
                        transaction.setRollbackOnly();
                      });

      assertThat(dropped(repriceAndRollBack)).isEqualTo("- - - - - -");
      assertThat(dropped(reprice)).isEqualTo("- X X - - -");
      assertThat(jdbc.queryForObject("select price from product", Integer.class)).isEqualTo(110);
    }
  }

  @ParameterizedTest
  @CsvSource({"-1, - - - X - -", "1, - - - X - -", "3, - - - - - -"})
  void aScheduledPurgeWhoseTimeComesBeforeTheCommitIsMadeAgainAfterIt(
      int minutes, String expected) {
    cache().clear();
    try (var database = new SingleConnectionDataSource("jdbc:h2:mem:", true)) {
      new TransactionTemplate(new DataSourceTransactionManager(database))
          .executeWithoutResult(
              transaction -> {
                cache()
                    .invalidateAt(clock().instant().plus(Duration.ofMinutes(minutes)), "catalog");
                clock().advance(Duration.ofMinutes(2));
                render("-");
              });

      assertThat(render("X")).isEqualTo(expected);
    } finally {
      cache().scheduledPurges().forEach(ScheduledPurge::cancel);
    }
  }

  @Test
  void aScheduledPurgeIsMadeUnlessItIsCancelled() {
    Example example = Example.in("docs/purging.md", "invalidateAt");

    assertThat(dropped(() -> schedule(example, 61))).isEqualTo("- - - - - -");
    Example kept = example.replace("launch.cancel();", "");
    assertThat(dropped(() -> schedule(kept, 59))).isEqualTo("- - - - - -");
    assertThat(cache().scheduledPurges()).hasSize(1);
    assertThat(dropped(() -> clock().advance(Duration.ofMinutes(2)))).isEqualTo("- - - X - -");
  }

  private void schedule(Example example, int minutesToWait) {
    var product = new Launch(clock().instant().plus(Duration.ofHours(1)));
    example.java().given("cache", cache()).given("product", product).run();
    clock().advance(Duration.ofMinutes(minutesToWait));
  }

  /** Returns an X for each block that the step drops, and a dash for each that it leaves. */
  private String dropped(Runnable step) {
    cache().clear();
    render("-");
    step.run();
    return render("X");
  }

  private String render(String mark) {
    var table = new Product(2, 1, "Table");
    var model = Map.of("review", REVIEW, "chair", CHAIR, "table", table, "mark", mark);
    return guest().get("shop/blocks", model).html();
  }

  private static Object transactional(TransactionManager manager, Object service) {
    var proxy = new ProxyFactory(service);
    proxy.setProxyTargetClass(true);
    proxy.addAdvice(
        new TransactionInterceptor(manager, new AnnotationTransactionAttributeSource()));
    return proxy.getProxy(service.getClass().getClassLoader());
  }

  public record Launch(Instant getPublishAt) implements CacheKeyed {
    @Override
    public Object cacheId() {
      return 3;
    }

    @Override
    public Object cacheVersion() {
      return 1;
    }
  }
}
