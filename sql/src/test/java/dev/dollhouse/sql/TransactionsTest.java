package dev.dollhouse.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dollhouse.Codec;
import dev.dollhouse.ValueCache;
import dev.dollhouse.sql.internal.Watch;
import java.io.StringReader;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.Savepoint;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.postgresql.PGConnection;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.support.TransactionTemplate;

class TransactionsTest {
  private static final String TITLE = "SELECT title FROM post WHERE id = ?";
  private static final String RENAME = "UPDATE post SET title = 'New' WHERE id = ";

  private static TransactionTemplate transactions(Blog blog, int propagation) {
    var template = new TransactionTemplate(new DataSourceTransactionManager(blog.watched));
    template.setPropagationBehavior(propagation);
    return template;
  }

  @OnEveryServer
  void aCommitPurgesAndARollbackDoesNot(Server server) throws Exception {
    try (var blog = new Blog(server);
        Connection connection = blog.watched.getConnection();
        Statement statement = connection.createStatement()) {
      Blog.Query title = blog.cached(TITLE, 1);
      connection.setAutoCommit(false);
      statement.execute(RENAME + 1);
      assertThat(title.isHit()).as("before the commit").isTrue();
      connection.rollback();
      connection.commit();
      assertThat(title.isHit()).as("after a rollback").isTrue();
      statement.execute(RENAME + 1);
      connection.commit();
      assertThat(title.isHit()).as("after a commit").isFalse();
      statement.execute("UPDATE post SET title = 'Newer'");
      connection.setAutoCommit(true);
      assertThat(title.isHit()).as("after auto-commit is turned on").isFalse();
    }
  }

  /**
   * Hibernate purges early on a connection that the application has supplied, and commits itself.
   */
  @OnEveryServer
  void anEarlyPurgeCoversAWriteAfterARollbackToASavepoint(Server server) throws Exception {
    try (var blog = new Blog(server);
        Connection own = blog.pool.getConnection()) {
      var watch = new Watch(() -> List.of(blog.cache.engine()));
      Connection watched = watch.connection(own);
      Blog.Query title = blog.cached(TITLE, 2);
      own.setAutoCommit(false);
      try (Statement statement = watched.createStatement()) {
        Savepoint start = watched.setSavepoint();
        statement.execute(RENAME + 1);
        watch.purgeEarly(watched);
        watched.rollback(start);
        statement.execute(RENAME + 2);
        watch.purgeEarly(watched);
      }
      own.commit();

      assertThat(title.isHit()).isFalse();
    }
  }

  @Test
  void anEarlyPurgeCoversEveryRunOfALongImport() throws Exception {
    try (var blog = new Blog(Server.H2);
        Connection own = blog.pool.getConnection()) {
      var watch = new Watch(() -> List.of(blog.cache.engine()));
      Connection watched = watch.connection(own);
      own.setAutoCommit(false);
      try (Statement statement = watched.createStatement()) {
        // More runs of one statement than a transaction keeps.
        for (int run = 0; run < 1100; run++) {
          statement.execute(RENAME + 1);
        }
        watch.purgeEarly(watched);
        own.commit();
        Blog.Query title = blog.cached(TITLE, 2);
        statement.execute(RENAME + 2);
        watch.purgeEarly(watched);
        own.commit();

        assertThat(title.isHit()).isFalse();
      }
    }
  }

  @OnEveryServer
  void transactionsInSqlAreFollowed(Server server) throws Exception {
    try (var blog = new Blog(server);
        Connection connection = blog.watched.getConnection();
        Statement statement = connection.createStatement()) {
      Blog.Query title = blog.cached(TITLE, 1);
      for (String end : List.of("ROLLBACK", "commit")) {
        statement.execute("BEGIN");
        statement.execute(RENAME + 1);
        assertThat(title.isHit()).as("before %s", end).isTrue();
        statement.execute(end);
        assertThat(title.isHit()).as("after %s", end).isEqualTo(end.equals("ROLLBACK"));
      }
      title.isPurgedBy("UPDATE author SET name = 'x'; UPDATE post SET title = 'a;b' WHERE id = 1;");
    }
  }

  @OnEveryServer
  void springsNestedTransactionsEndEachByItself(Server server) {
    try (var blog = new Blog(server)) {
      List<Blog.Query> titles =
          List.of(blog.cached(TITLE, 1), blog.cached(TITLE, 2), blog.cached(TITLE, 3));
      transactions(blog, TransactionDefinition.PROPAGATION_REQUIRED)
          .executeWithoutResult(
              outer -> {
                blog.write(RENAME + 1);
                transactions(blog, TransactionDefinition.PROPAGATION_NESTED)
                    .executeWithoutResult(
                        nested -> {
                          blog.write(RENAME + 2);
                          nested.setRollbackOnly();
                        });
              });
      assertThat(titles).map(Blog.Query::isHit).containsExactly(false, true, true);

      transactions(blog, TransactionDefinition.PROPAGATION_REQUIRED)
          .executeWithoutResult(
              outer -> {
                blog.write(RENAME + 2);
                transactions(blog, TransactionDefinition.PROPAGATION_REQUIRES_NEW)
                    .executeWithoutResult(inner -> blog.write(RENAME + 3));
                outer.setRollbackOnly();
              });
      assertThat(titles).map(Blog.Query::isHit).containsExactly(true, true, false);
    }
  }

  @OnEveryServer
  void whatATransactionReadsOfItsOwnWritesIsNotKept(Server server) {
    try (var blog = new Blog(server)) {
      Blog.Query title = blog.query(TITLE, 1);
      transactions(blog, TransactionDefinition.PROPAGATION_REQUIRED)
          .executeWithoutResult(
              status -> {
                blog.write(RENAME + 1);
                assertThat(title.get()).contains("New");
                status.setRollbackOnly();
              });
      assertThat(title.get()).contains("One");
    }
  }

  private static TransactionTemplate repeatable(Blog blog) {
    TransactionTemplate template = transactions(blog, TransactionDefinition.PROPAGATION_REQUIRED);
    template.setIsolationLevel(TransactionDefinition.ISOLATION_REPEATABLE_READ);
    return template;
  }

  @OnEveryServer
  void whatATransactionReadsFromAnOldSnapshotIsNotKept(Server server) {
    try (var blog = new Blog(server)) {
      TransactionTemplate repeatable = repeatable(blog);
      // The first write is to a table that nothing cached has read.
      for (int id = 1; id <= 2; id++) {
        String rename = RENAME + id;
        Blog.Query changed = blog.query(TITLE, id);
        Blog.Query unchanged = blog.query("SELECT body FROM remark WHERE id = ?", id);
        repeatable.executeWithoutResult(
            status -> {
              blog.jdbc.queryForList("SELECT * FROM post");
              CompletableFuture.runAsync(() -> blog.write(rename)).join();
              assertThat(changed.get()).doesNotContain("New");
              unchanged.get();
            });
        assertThat(changed.get()).contains("New");
        assertThat(List.of(changed.isHit(), unchanged.isHit())).containsExactly(true, true);
      }
    }
  }

  @OnEveryServer
  void anOldSnapshotStillCountsAfterThousandsOfOtherQueries(Server server) {
    try (var blog = new Blog(server)) {
      TransactionTemplate repeatable = repeatable(blog);
      var asked = new CompletableFuture<Void>();
      var answer = new CompletableFuture<String>();
      ValueCache<String, String> titles =
          blog.cache
              .values("titles", Codec.text(), Duration.ofHours(1))
              .build(
                  key ->
                      asked.complete(null)
                          ? answer.join()
                          : blog.jdbc.queryForObject(TITLE, String.class, 1));
      repeatable.executeWithoutResult(
          status -> {
            blog.jdbc.queryForList("SELECT * FROM post");
            CompletableFuture.runAsync(() -> blog.write(RENAME + 1)).join();
            CompletableFuture<String> first = CompletableFuture.supplyAsync(() -> titles.get(""));
            asked.join();
            String title = blog.jdbc.queryForObject(TITLE, String.class, 1);
            for (int i = 0; i < 2100; i++) {
              blog.jdbc.queryForList("SELECT note FROM audit");
            }
            answer.complete(title);
            assertThat(first.join()).isEqualTo("One");
          });
      assertThat(titles.get("")).isEqualTo("New");
    }
  }

  @Test
  void aWriteThatPostgresRunsBeforeItsDriverThrowsPurges() {
    try (var blog = new Blog(Server.POSTGRESQL)) {
      Blog.Query title = blog.cached(TITLE, 1);
      assertThatThrownBy(() -> blog.jdbc.queryForList(RENAME + 1))
          .hasMessageContaining("No results");
      assertThat(title.isHit()).isFalse();
    }
  }

  @OnEveryServer
  void aRollbackMayNotUndoATruncate(Server server) {
    try (var blog = new Blog(server)) {
      Blog.Query remarks = blog.cached("SELECT COUNT(*) FROM remark");
      transactions(blog, TransactionDefinition.PROPAGATION_REQUIRED)
          .executeWithoutResult(
              status -> {
                blog.write("TRUNCATE TABLE remark");
                status.setRollbackOnly();
              });
      assertThat(remarks.get()).isEqualTo(server == Server.POSTGRESQL ? "[[3]]" : "[[0]]");
    }
  }

  @OnEveryServer
  void aBatchPurgesEachOfItsRows(Server server) {
    try (var blog = new Blog(server)) {
      List<Blog.Query> titles =
          List.of(blog.cached(TITLE, 1), blog.cached(TITLE, 2), blog.cached(TITLE, 3));
      String rename = "UPDATE post SET title = ? WHERE id = ?";
      blog.jdbc.batchUpdate(rename, List.of(new Object[] {"a", 1}, new Object[] {"b", 3}));
      assertThat(titles).map(Blog.Query::isHit).containsExactly(false, true, false);
      blog.jdbc.batchUpdate(RENAME + 2, "DELETE FROM remark");
      assertThat(titles).map(Blog.Query::isHit).containsExactly(true, false, true);

      assertThatThrownBy(
              () -> blog.jdbc.batchUpdate(RENAME + 1, "INSERT INTO author VALUES (1, 'Twice')"))
          .isInstanceOf(DataAccessException.class);
      assertThat(titles)
          .as("after a batch that failed midway")
          .map(Blog.Query::isHit)
          .containsExactly(false, true, true);
    }
  }

  @Test
  void aHugeBatchTakesFewPlacesInTheLog() {
    try (var blog = new Blog(Server.H2)) {
      Blog.Query last = blog.cached(TITLE, 24_999);
      long position = blog.logPosition();
      blog.jdbc.batchUpdate(
          "INSERT INTO post (id, title) VALUES (?, 'x')",
          IntStream.range(5000, 25_000).mapToObj(id -> new Object[] {id}).toList());
      assertThat(last.isHit()).isFalse();
      assertThat(blog.logPosition() - position).isLessThan(1100);
    }
  }

  @OnEveryServer
  void aWriteThatIsRefusedPurgesNothing(Server server) {
    try (var blog = new Blog(server)) {
      Blog.Query authors = blog.cached("SELECT * FROM author ORDER BY id");
      assertThatThrownBy(() -> blog.write("INSERT INTO author VALUES (1, 'Twice')"))
          .isInstanceOf(DataAccessException.class);
      assertThat(authors.isHit()).isTrue();
    }
  }

  @OnEveryServer
  void aRowThatIsChangedThroughAResultPurges(Server server) throws Exception {
    try (var blog = new Blog(server);
        Connection connection = blog.watched.getConnection();
        Statement statement =
            connection.createStatement(ResultSet.TYPE_FORWARD_ONLY, ResultSet.CONCUR_UPDATABLE)) {
      Blog.Query title = blog.cached(TITLE, 1);
      ResultSet row = statement.executeQuery("SELECT id, title FROM post WHERE id = 1");
      assertThat(row.next()).isTrue();
      row.updateString(2, "Edited");
      row.updateRow();
      assertThat(title.isHit()).isFalse();
    }
  }

  @Test
  void postgresCopyPurgesWhenItsConnectionIsClosed() throws Exception {
    try (var blog = new Blog(Server.POSTGRESQL)) {
      Blog.Query authors = blog.cached("SELECT * FROM author ORDER BY id");
      try (Connection connection = blog.watched.getConnection()) {
        connection
            .unwrap(PGConnection.class)
            .getCopyAPI()
            .copyIn("COPY author FROM STDIN", new StringReader("7\tGus\n"));
      }
      assertThat(authors.isHit()).isFalse();
    }
  }
}
