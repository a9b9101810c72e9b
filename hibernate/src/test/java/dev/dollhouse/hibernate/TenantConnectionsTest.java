package dev.dollhouse.hibernate;

import static dev.dollhouse.hibernate.Model.with;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.FragmentCache;
import dev.dollhouse.hibernate.Model.Photo;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import java.util.UUID;
import org.hibernate.Session;
import org.hibernate.SessionFactory;
import org.hibernate.cfg.Configuration;
import org.hibernate.engine.jdbc.connections.spi.MultiTenantConnectionProvider;
import org.junit.jupiter.api.Test;

class TenantConnectionsTest {
  @Test
  void aTenantsConnectionsAreWatchedAndGivenBackAsTheyWere() {
    var provider = new Provider();
    Configuration configuration = new Configuration().addAnnotatedClass(Photo.class);
    configuration.getProperties().put("hibernate.multi_tenant_connection_provider", provider);
    try (FragmentCache cache = FragmentCache.builder().build();
        SessionFactory factory = configuration.buildSessionFactory()) {
      EntityPurging.attach(cache, factory);
      var count =
          new Shown(
              cache,
              () -> {
                try (Session session = open(factory)) {
                  return session
                      .createQuery("select count(*) from Photo", Long.class)
                      .getSingleResult();
                }
              });
      assertThat(count.get()).isEqualTo("0");
      assertThat(count.isHit()).isTrue();

      try (Session session = open(factory)) {
        session.beginTransaction();
        session.persist(with(1, new Photo()));
        session.getTransaction().commit();
      }

      assertThat(count.get()).isEqualTo("1");
      assertThat(provider.lent).isEmpty();
    }
  }

  private static Session open(SessionFactory factory) {
    return factory.withOptions().tenantIdentifier((Object) "acme").openSession();
  }

  @SuppressWarnings("serial")
  private static final class Provider implements MultiTenantConnectionProvider<Object> {
    final Set<Connection> lent = Collections.newSetFromMap(new IdentityHashMap<>());
    private final String name = UUID.randomUUID().toString();

    @Override
    public Connection getAnyConnection() throws SQLException {
      return getConnection("any");
    }

    @Override
    public void releaseAnyConnection(Connection connection) throws SQLException {
      releaseConnection("any", connection);
    }

    @Override
    public Connection getConnection(Object tenant) throws SQLException {
      Connection connection =
          DriverManager.getConnection(
              "jdbc:h2:mem:"
                  + name
                  + tenant
                  + ";DB_CLOSE_DELAY=-1;INIT=create table if not exists Photo (id bigint, name text)");
      lent.add(connection);
      return connection;
    }

    @Override
    public void releaseConnection(Object tenant, Connection connection) throws SQLException {
      lent.remove(connection);
      connection.close();
    }

    @Override
    public boolean supportsAggressiveRelease() {
      return false;
    }

    @Override
    public boolean isUnwrappableAs(Class<?> type) {
      return false;
    }

    @Override
    public <T> T unwrap(Class<T> type) {
      throw new UnsupportedOperationException();
    }
  }
}
