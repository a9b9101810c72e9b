package dev.dollhouse.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import dev.dollhouse.Codec;
import dev.dollhouse.FragmentCache;
import dev.dollhouse.ValueCache;
import dev.dollhouse.testservers.Example;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DelegatingDataSource;
import org.springframework.jdbc.datasource.LazyConnectionDataSourceProxy;
import org.springframework.jdbc.datasource.lookup.AbstractRoutingDataSource;

class DataSourcesTest {
  private static final String TITLE = "SELECT title FROM post WHERE id = ?";
  private static final String RENAME = "UPDATE post SET title = ? WHERE id = ?";

  @Test
  void theProxiesBehaveAsWhatTheyStandFor() throws Exception {
    try (var blog = new Blog(Server.H2);
        Connection connection = blog.watched.getConnection();
        PreparedStatement statement = connection.prepareStatement(TITLE)) {
      assertThat(blog.watched.unwrap(HikariDataSource.class)).isSameAs(blog.pool);
      assertThat(connection.unwrap(Connection.class))
          .isSameAs(statement.getConnection())
          .isSameAs(connection.getMetaData().getConnection())
          .isEqualTo(connection);
      assertThat(connection.unwrap(org.h2.jdbc.JdbcConnection.class)).isNotNull();
      assertThatThrownBy(() -> statement.setInt(9, 1))
          .isExactlyInstanceOf(org.h2.jdbc.JdbcSQLDataException.class);
    }
  }

  @Test
  void aParameterThatIsSetAgainHasItsLastValue() throws Exception {
    try (var blog = new Blog(Server.H2);
        Connection connection = blog.watched.getConnection();
        PreparedStatement statement = connection.prepareCall(RENAME)) {
      Blog.Query title = blog.cached(TITLE, 1);
      statement.setString(1, "New");
      statement.setLong(2, 2);
      statement.executeUpdate();
      assertThat(title.isHit()).isTrue();
      statement.setDouble(2, 1);
      statement.executeUpdate();
      assertThat(title.isHit()).isFalse();
    }
  }

  @Test
  void postgresOwnConnectionHasAllItsInterfaces() throws Exception {
    try (var blog = new Blog(Server.POSTGRESQL);
        Connection connection = blog.watched.getConnection()) {
      assertThat(connection.unwrap(org.postgresql.PGConnection.class))
          .isInstanceOf(org.postgresql.core.BaseConnection.class);
    }
  }

  @Test
  void withoutACacheTheErrorSaysWhatToPass() {
    assertThatThrownBy(() -> SqlWatch.wrap(new DelegatingDataSource()))
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContaining("SqlWatch.wrap(dataSource, cache)");
  }

  @Test
  void aWatchAroundAWatchPurgesOnce() {
    try (var blog = new Blog(Server.H2)) {
      Blog.Query title = blog.cached(TITLE, 1);
      long start = blog.logPosition();
      blog.write(RENAME, "a", 1);
      long once = blog.logPosition() - start;
      new JdbcTemplate(SqlWatch.wrap(new LazyConnectionDataSourceProxy(blog.watched), blog.cache))
          .update(RENAME, "b", 1);
      assertThat(blog.logPosition() - start).isEqualTo(2 * once);
      assertThat(title.isHit()).isFalse();
    }
  }

  @Test
  void aRouterLeadsToDatabasesOfAnyKind() {
    try (var h2 = new Blog(Server.H2);
        var postgres = new Blog(Server.POSTGRESQL)) {
      postgres.behindItsBack("CREATE VIEW headline AS SELECT title FROM post");
      h2.behindItsBack("CREATE VIEW headline AS SELECT name FROM author");
      var tenant = new AtomicReference<Server>();
      var router =
          new AbstractRoutingDataSource() {
            @Override
            protected Object determineCurrentLookupKey() {
              return tenant.get();
            }
          };
      router.setTargetDataSources(Map.of(Server.H2, h2.pool, Server.POSTGRESQL, postgres.pool));
      router.afterPropertiesSet();
      var jdbc = new JdbcTemplate(SqlWatch.wrap(router, h2.cache));
      ValueCache<Server, String> headlines =
          h2.cache
              .values("headlines", Codec.text(), Duration.ofHours(1))
              .build(key -> jdbc.queryForList("SELECT * FROM headline").toString());
      for (Server server : List.of(Server.H2, Server.POSTGRESQL)) {
        tenant.set(server);
        assertThat(headlines.get(server)).doesNotContain("New");
        jdbc.update(
            server == Server.H2
                ? "UPDATE author SET name = 'New'"
                : "UPDATE post SET title = 'New'");
        assertThat(headlines.get(server)).contains("New");
      }
    }
  }

  @Test
  void aSchemaThatCannotBeReadFailsNoStatementAndLeavesNothingStale() throws Exception {
    try (var blog = new Blog(Server.POSTGRESQL)) {
      Blog.Query title = blog.cached(TITLE, 1);
      blog.behindItsBack("REVOKE ALL ON pg_trigger FROM PUBLIC");
      try (var restricted = new HikariDataSource()) {
        restricted.setJdbcUrl(
            dev.dollhouse.testservers.Database.postgres().newRestrictedUser(blog.url));
        try (Connection connection = SqlWatch.wrap(restricted, blog.cache).getConnection();
            Statement statement = connection.createStatement()) {
          connection.setAutoCommit(false);
          assertThat(statement.executeUpdate("UPDATE post SET title = 'New' WHERE id = 1")).isOne();
          assertThat(statement.executeUpdate("DELETE FROM remark")).isEqualTo(3);
          connection.commit();
        }
      }
      assertThat(title.isHit()).isFalse();
      assertThat(title.get()).contains("New");
    }
  }

  @Test
  void theStoresOwnTablesArePassedOver() {
    try (var blog = new Blog(Server.POSTGRESQL)) {
      Blog.Query anything = blog.cached("SELECT COUNT(*) FROM pg_am");
      try (FragmentCache stored =
          FragmentCache.builder(Map.of()).release("1").store(blog.watched).build()) {
        stored.values("v", Codec.text(), Duration.ofHours(1)).build(key -> "value").get("key");
        stored.invalidate("tag");
        assertThat(stored.engine().settle()).isTrue();
      }
      assertThat(anything.isHit()).isTrue();
      anything.isPurgedBy("INSERT INTO audit (note) VALUES ('x')");
    }
  }

  @Test
  void theManualsCallWatchesAPool() {
    try (var blog = new Blog(Server.H2)) {
      Blog.Query title = blog.cached(TITLE, 1);
      DataSource dataSource =
          Example.in("docs/sql.md", "SqlWatch.wrap(pool, cache)")
              .java()
              .importing(DataSource.class, SqlWatch.class)
              .given("pool", DataSource.class, blog.pool)
              .given("cache", blog.cache)
              .run("dataSource");
      new JdbcTemplate(dataSource).update(RENAME, "New", 1);
      assertThat(title.isHit()).isFalse();
    }
  }
}
