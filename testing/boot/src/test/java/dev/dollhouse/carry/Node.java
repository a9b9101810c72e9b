package dev.dollhouse.carry;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.Codec;
import dev.dollhouse.FragmentCache;
import dev.dollhouse.ValueCache;
import dev.dollhouse.scenarios.site.FakeClock;
import dev.dollhouse.sql.SqlWatch;
import dev.dollhouse.testservers.Database;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.transaction.support.TransactionTemplate;

/** A Spring context with a cache and a database, and no web server. Its entries are values. */
final class Node implements AutoCloseable {
  final FakeClock clock = new FakeClock();
  final AnnotationConfigApplicationContext spring = new AnnotationConfigApplicationContext();
  final FragmentCache cache;
  final JdbcTemplate sql;
  final TransactionTemplate transaction;

  private int entries;

  Node(Consumer<Node> beans) {
    this(newDatabase(), "memory", beans);
  }

  Node(String database, String store, Consumer<Node> beans) {
    cache = FragmentCache.builder().release("1").clock(clock).store(store).build();
    DataSource source = SqlWatch.wrap(new DriverManagerDataSource(database), cache);
    sql = new JdbcTemplate(source);
    transaction = new TransactionTemplate(new DataSourceTransactionManager(source));
    spring.registerBean(DataSource.class, () -> source);
    spring.registerBean(JdbcTemplate.class, () -> sql);
    beans.accept(this);
    spring.refresh();
    cache.engine().environment().addBeans(spring);
  }

  static String newDatabase() {
    String url = Database.h2().newDatabase();
    Database.execute(
        url,
        "create table author (id bigint primary key, name varchar(50))",
        "create table book (id bigint primary key, title varchar(50), author_id bigint)",
        "insert into author values (1, 'Austen'), (2, 'Joyce')",
        "insert into book values (1, 'Emma', 1), (2, 'Dubliners', 2)");
    return url;
  }

  void setTitle(long id, String title) {
    sql.update("update book set title = ? where id = ?", title, id);
  }

  String title(long id) {
    return sql.queryForObject("select title from book where id = ?", String.class, id);
  }

  Entry entry(Supplier<Object> work) {
    return new Entry(work);
  }

  /** Caches the result of some work for an hour. */
  final class Entry {
    private final AtomicInteger loads = new AtomicInteger();
    private final Supplier<Object> work;
    private final ValueCache<String, String> values;

    Entry(Supplier<Object> work) {
      this.work = work;
      this.values =
          cache
              .values("entry" + ++entries, Codec.text(), Duration.ofHours(1))
              .build(
                  key -> {
                    loads.incrementAndGet();
                    return String.valueOf(work.get());
                  });
    }

    String get() {
      return values.get("");
    }

    /** Asserts that it gives what the work gives with no entry, and is a hit from then on. */
    void shows(String text) {
      assertThat(get()).isEqualTo(text).isEqualTo(String.valueOf(work.get()));
      hits(text);
    }

    void hits(String text) {
      int before = loads.get();
      assertThat(get()).isEqualTo(text);
      assertThat(loads).as("loads").hasValue(before);
    }
  }

  @Override
  public void close() {
    spring.close();
    cache.close();
  }
}
