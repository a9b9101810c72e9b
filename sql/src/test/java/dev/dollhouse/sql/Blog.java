package dev.dollhouse.sql;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import com.zaxxer.hikari.HikariDataSource;
import dev.dollhouse.Codec;
import dev.dollhouse.FragmentCache;
import dev.dollhouse.ValueCache;
import dev.dollhouse.testservers.Database;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.springframework.jdbc.core.JdbcTemplate;

/** A blog's database, with a watch, and a cache that keeps the result of any query. */
final class Blog implements AutoCloseable {
  private static final String SCHEMA =
      """
      CREATE TABLE author (id INT PRIMARY KEY, name VARCHAR(20));
      CREATE TABLE post (id SERIAL, slug VARCHAR(20) UNIQUE, title VARCHAR(20), views INT DEFAULT 0,
        author_id INT, FOREIGN KEY (author_id) REFERENCES author (id) ON DELETE SET NULL ON UPDATE CASCADE);
      CREATE TABLE remark (id SERIAL, post_id INT, body VARCHAR(20), stars INT,
        FOREIGN KEY (post_id) REFERENCES post (id) ON DELETE CASCADE ON UPDATE CASCADE);
      CREATE TABLE audit (id SERIAL, note VARCHAR(20));
      CREATE VIEW byline AS SELECT p.id, p.title, a.name FROM post p JOIN author a ON a.id = p.author_id;
      INSERT INTO author VALUES (1, 'Ann'), (2, 'Bob');
      INSERT INTO post (id, slug, title, author_id) VALUES (1, 'one', 'One', 1), (2, 'two', 'Two', 2), (3, 'three', 'Three', 2);
      INSERT INTO remark VALUES (1, 1, 'Good', 5), (2, 2, 'Bad', 1), (3, 2, 'Fair', 3)""";

  final Server server;
  final String url;
  final HikariDataSource pool = new HikariDataSource();
  final AtomicLong now = new AtomicLong(1_000_000);
  final FragmentCache cache;
  final DataSource watched;
  final JdbcTemplate jdbc;
  private final ValueCache<List<Object>, String> results;
  private int loads;

  Blog(Server server) {
    this(server, server.newDatabase(), "memory");
    behindItsBack(SCHEMA.split(";"));
  }

  /** Starts another node on a database. */
  Blog(Server server, String url, String store) {
    this.server = server;
    this.url = url;
    pool.setJdbcUrl(url);
    pool.setMinimumIdle(0);
    cache =
        FragmentCache.builder(Map.of())
            .store(store)
            .release("1")
            .clock(() -> Instant.ofEpochMilli(now.get()))
            .build();
    watched = SqlWatch.wrap(pool, cache);
    jdbc = new JdbcTemplate(watched);
    results =
        cache
            .values("results", Codec.text(), Duration.ofDays(1))
            .build(
                query -> {
                  loads++;
                  return run(jdbc, query);
                });
  }

  void behindItsBack(String... statements) {
    Database.execute(url, Stream.of(statements).map(server::spell).toArray(String[]::new));
  }

  private static String run(JdbcTemplate jdbc, List<Object> query) {
    return jdbc.query(
            (String) query.get(0),
            (row, number) -> {
              List<String> values = new ArrayList<>();
              for (int i = 1; i <= row.getMetaData().getColumnCount(); i++) {
                values.add(row.getString(i));
              }
              return values;
            },
            query.subList(1, query.size()).toArray())
        .toString();
  }

  Query query(String sql, Object... parameters) {
    List<Object> key = new ArrayList<>(List.of(server.spell(sql)));
    key.addAll(Arrays.asList(parameters));
    return new Query(key);
  }

  /** Returns a query whose result is in the cache. */
  Query cached(String sql, Object... parameters) {
    Query query = query(sql, parameters);
    query.isHit();
    assertThat(query.isHit()).as("%s is cached", query).isTrue();
    return query;
  }

  void write(String sql, Object... parameters) {
    if (parameters.length == 0) {
      jdbc.execute(server.spell(sql));
    } else {
      jdbc.update(server.spell(sql), parameters);
    }
  }

  long logPosition() {
    return cache.engine().replica().position().sequence();
  }

  /** A query with its parameters. */
  final class Query {
    private final List<Object> key;

    private Query(List<Object> key) {
      this.key = key;
    }

    String get() {
      return results.get(key);
    }

    /** Asserts that the cache gives what the database does, and tells whether it took no query. */
    @CanIgnoreReturnValue
    boolean isHit() {
      int before = loads;
      assertThat(get()).as("%s", this).isEqualTo(run(new JdbcTemplate(pool), key));
      return loads == before;
    }

    @CanIgnoreReturnValue
    Query isKeptBy(String write, Object... parameters) {
      write(write, parameters);
      assertThat(isHit()).as("%s is kept by %s", this, write).isTrue();
      return this;
    }

    @CanIgnoreReturnValue
    Query isPurgedBy(String write, Object... parameters) {
      write(write, parameters);
      assertThat(isHit()).as("%s is kept by %s", this, write).isFalse();
      assertThat(isHit()).as("%s is cached again after %s", this, write).isTrue();
      return this;
    }

    @Override
    public String toString() {
      return key.toString();
    }
  }

  @Override
  public void close() {
    cache.close();
    pool.close();
  }
}
