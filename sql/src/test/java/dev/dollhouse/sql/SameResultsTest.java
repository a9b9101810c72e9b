package dev.dollhouse.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.dao.DataIntegrityViolationException;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/** Whatever is written, a cached result is what the database gives. */
class SameResultsTest {
  /** Other seeds can be tried with {@code -Dseed=…}, and more of them with {@code -Drounds=…}. */
  private static final long SEED = Long.getLong("seed", 1);

  private static final int ROUNDS = Integer.getInteger("rounds", 2);
  private static final int QUERIES = 60;
  private static final int WRITES = 64;

  /** How writes are sent. */
  private enum Way {
    ALONE,
    BATCH,
    COMMITTED,
    ROLLED_BACK
  }

  private static final List<Way> WAYS =
      Stream.concat(Collections.nCopies(12, Way.ALONE).stream(), Stream.of(Way.values())).toList();

  @OnEveryServer
  void aCachedResultIsWhatTheDatabaseGives(Server server) {
    int hits = 0;
    try (var blog = new Blog(server)) {
      RandomSql.MORE_SCHEMA.forEach(blog::behindItsBack);
      String schema =
          server == Server.MARIADB
              ? blog.jdbc.queryForObject("SELECT DATABASE()", String.class)
              : "public";
      for (long seed = SEED; seed < SEED + ROUNDS; seed++) {
        hits += walk(blog, new RandomSql(seed, server, schema), seed);
      }
    }
    assertThat(hits).as("hits right after a write").isGreaterThan(ROUNDS * QUERIES * WRITES / 2);
  }

  private static int walk(Blog blog, RandomSql random, long seed) {
    // Fuller tables give more queries something to show.
    for (int i = 0; i < 80; i++) {
      RandomSql.Sql insert = random.insert();
      try {
        blog.write(insert.text(), insert.parameters().toArray());
      } catch (DataIntegrityViolationException ignored) {
        // That row is there already, or its parent is not.
      }
    }
    List<Blog.Query> queries =
        Stream.generate(random::query)
            .limit(QUERIES)
            .map(sql -> blog.query(sql.text(), sql.parameters().toArray()))
            .toList();
    queries.forEach(Blog.Query::get);
    int hits = 0;
    for (int i = 0; i < WRITES; i++) {
      List<String> writes = change(blog, random, WAYS.get(i % WAYS.size()));
      try {
        int kept = (int) queries.stream().filter(Blog.Query::isHit).count();
        if (WAYS.get(i % WAYS.size()) == Way.ROLLED_BACK) {
          assertThat(kept).as("hits after a rollback").isEqualTo(QUERIES);
        }
        hits += kept;
      } catch (AssertionError e) {
        throw new AssertionError(
            "With seed " + seed + ", after " + writes + ": " + e.getMessage(), e);
      }
    }
    return hits;
  }

  /** Tries writes until the constraints allow them, and returns all that it has tried. */
  private static List<String> change(Blog blog, RandomSql random, Way way) {
    List<String> tried = new ArrayList<>();
    Runnable write =
        () -> {
          RandomSql.Sql sql = random.write();
          tried.add(sql.toString());
          // MariaDB's driver cannot send a batch of INSERT … SELECT.
          if (way == Way.BATCH && !sql.text().matches("INSERT.*SELECT.*")) {
            Object[] others = random.otherParameters(sql);
            tried.add(Arrays.toString(others));
            blog.jdbc.batchUpdate(
                blog.server.spell(sql.text()), List.of(sql.parameters().toArray(), others));
          } else {
            blog.write(sql.text(), sql.parameters().toArray());
          }
        };
    for (int attempt = 0; attempt < 100; attempt++) {
      try {
        if (way == Way.ALONE || way == Way.BATCH) {
          write.run();
        } else {
          new TransactionTemplate(new DataSourceTransactionManager(blog.watched))
              .executeWithoutResult(
                  status -> {
                    write.run();
                    write.run();
                    if (way == Way.ROLLED_BACK) {
                      status.setRollbackOnly();
                    }
                  });
        }
        return tried;
      } catch (DataIntegrityViolationException ignored) {
        // The next comparison checks that a refused write has left nothing stale.
      }
    }
    throw new AssertionError("Every write was refused.");
  }
}
