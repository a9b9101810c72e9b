package dev.dollhouse.sql;

import static org.assertj.core.api.Assertions.assertThat;

import com.arjuna.ats.arjuna.common.ObjectStoreEnvironmentBean;
import com.arjuna.ats.arjuna.common.arjPropertyManager;
import com.arjuna.common.internal.util.propertyservice.BeanPopulator;
import dev.dollhouse.Codec;
import dev.dollhouse.ValueCache;
import jakarta.transaction.TransactionManager;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import javax.sql.XAConnection;
import javax.sql.XADataSource;
import org.h2.jdbcx.JdbcDataSource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.mariadb.jdbc.MariaDbDataSource;
import org.postgresql.xa.PGXADataSource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/**
 * Narayana commits through the driver's XA resource, so no commit passes the watched connection.
 */
class JtaTest {
  @BeforeAll
  static void keepTheManagerOffTheDiskAndTheNetwork() {
    arjPropertyManager.getCoordinatorEnvironmentBean().setTransactionStatusManagerEnable(false);
    arjPropertyManager
        .getCoreEnvironmentBean()
        .setProcessImplementationClassName("com.arjuna.ats.internal.arjuna.utils.UuidProcessId");
    BeanPopulator.getDefaultInstance(ObjectStoreEnvironmentBean.class)
        .setObjectStoreType("com.arjuna.ats.internal.arjuna.objectstore.VolatileStore");
  }

  @AfterEach
  void leaveNoTransactionToOtherTests() throws Exception {
    com.arjuna.ats.jta.TransactionManager.transactionManager().suspend();
  }

  private static XADataSource distributed(Blog blog) throws SQLException {
    return switch (blog.server) {
      case H2 -> {
        var source = new JdbcDataSource();
        source.setURL(blog.url);
        source.setUser(null);
        source.setPassword(null);
        yield source;
      }
      case POSTGRESQL -> {
        var source = new PGXADataSource();
        source.setUrl(blog.url);
        yield source;
      }
      case MARIADB -> new MariaDbDataSource(blog.url);
    };
  }

  /** As a pool's handle does, it leaves the connection open for the manager. */
  private static JdbcTemplate watched(Blog blog, Connection connection) {
    return new JdbcTemplate(
        SqlWatch.wrap(new SingleConnectionDataSource(connection, true), blog.cache));
  }

  private static ValueCache<String, String> titles(Blog blog, JdbcTemplate jdbc) {
    return blog.cache
        .values("titles", Codec.text(), Duration.ofHours(1))
        .build(slug -> jdbc.queryForList("SELECT title FROM post WHERE slug = ?", slug).toString());
  }

  @OnEveryServer
  void whatALaterConnectionReadsOfTheTransactionsWritesIsNotKept(Server server) throws Exception {
    TransactionManager manager = com.arjuna.ats.jta.TransactionManager.transactionManager();
    try (var blog = new Blog(server)) {
      XAConnection physical = distributed(blog).getXAConnection();
      JdbcTemplate jdbc = watched(blog, physical.getConnection());
      ValueCache<String, String> titles = titles(blog, jdbc);
      manager.begin();
      manager.getTransaction().enlistResource(physical.getXAResource());
      jdbc.update("UPDATE post SET title = 'New' WHERE id = 1");
      assertThat(titles.get("one")).contains("New");
      manager.rollback();
      assertThat(titles.get("one")).contains("One");
      blog.behindItsBack("UPDATE post SET title = 'Unseen'");
      assertThat(titles.get("one")).as("cached once the transaction has ended").contains("One");
      physical.close();
    }
  }

  @OnEveryServer
  void whatALaterConnectionReadsFromAnOldSnapshotIsNotKept(Server server) throws Exception {
    TransactionManager manager = com.arjuna.ats.jta.TransactionManager.transactionManager();
    try (var blog = new Blog(server)) {
      XAConnection physical = distributed(blog).getXAConnection();
      Connection connection = physical.getConnection();
      connection.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
      JdbcTemplate jdbc = watched(blog, connection);
      ValueCache<String, String> titles = titles(blog, jdbc);
      manager.begin();
      manager.getTransaction().enlistResource(physical.getXAResource());
      jdbc.queryForList("SELECT * FROM post");
      CompletableFuture.runAsync(() -> blog.write("UPDATE post SET title = 'New' WHERE id = 1"))
          .join();
      assertThat(titles.get("one")).contains("One");
      manager.commit();
      assertThat(titles.get("one")).contains("New");
      blog.behindItsBack("UPDATE post SET title = 'Unseen'");
      assertThat(titles.get("one")).as("cached once the transaction has ended").contains("New");
      physical.close();
    }
  }

  @OnEveryServer
  void theManagersCommitPurges(Server server) throws Exception {
    TransactionManager manager = com.arjuna.ats.jta.TransactionManager.transactionManager();
    try (var blog = new Blog(server)) {
      Blog.Query title = blog.cached("SELECT title FROM post WHERE id = ?", 1);
      XAConnection physical = distributed(blog).getXAConnection();
      JdbcTemplate jdbc = watched(blog, physical.getConnection());
      for (boolean commits : List.of(false, true)) {
        manager.begin();
        manager.getTransaction().enlistResource(physical.getXAResource());
        jdbc.execute("UPDATE post SET title = 'New' WHERE id = 1");
        assertThat(title.isHit()).as("before the end").isTrue();
        if (commits) {
          manager.commit();
        } else {
          manager.rollback();
        }
        assertThat(title.isHit()).as("after a commit: %s", commits).isEqualTo(!commits);
      }
      physical.close();
    }
  }
}
