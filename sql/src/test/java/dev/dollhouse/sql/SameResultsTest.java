package dev.dollhouse.sql;

import static org.assertj.core.api.Assertions.assertThat;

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
  private static final int WRITES = 80;

  @OnEveryServer
  void aCachedResultIsWhatTheDatabaseGives(Server server) {
    int hits = 0;
    try (var blog = new Blog(server)) {
      blog.behindItsBack(RandomSql.MORE_SCHEMA);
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
    List<Blog.Query> queries =
        Stream.generate(random::query)
            .limit(QUERIES)
            .map(sql -> blog.query(sql.text(), sql.parameters().toArray()))
            .toList();
    queries.forEach(Blog.Query::get);
    int hits = 0;
    for (int i = 0; i < WRITES; i++) {
      List<RandomSql.Sql> writes = change(blog, random, i % 8 == 0);
      try {
        hits += (int) queries.stream().filter(Blog.Query::isHit).count();
      } catch (AssertionError e) {
        throw new AssertionError(
            "With seed " + seed + ", after " + writes + ": " + e.getMessage(), e);
      }
    }
    return hits;
  }

  /** Tries writes until the constraints allow them. */
  private static List<RandomSql.Sql> change(Blog blog, RandomSql random, boolean inTransaction) {
    for (int attempt = 0; attempt < 100; attempt++) {
      List<RandomSql.Sql> writes =
          Stream.generate(random::write).limit(inTransaction ? 2 : 1).toList();
      Runnable run =
          () -> writes.forEach(sql -> blog.write(sql.text(), sql.parameters().toArray()));
      try {
        if (inTransaction) {
          new TransactionTemplate(new DataSourceTransactionManager(blog.watched))
              .executeWithoutResult(status -> run.run());
        } else {
          run.run();
        }
        return writes;
      } catch (DataIntegrityViolationException ignored) {
        // A refused write must change nothing, which the next comparison shows too.
      }
    }
    throw new AssertionError("Every write was refused.");
  }
}
