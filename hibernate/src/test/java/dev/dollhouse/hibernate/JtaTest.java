package dev.dollhouse.hibernate;

import static dev.dollhouse.hibernate.Model.with;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.reflect.Reflection;
import dev.dollhouse.FragmentCache;
import dev.dollhouse.hibernate.Model.Photo;
import jakarta.transaction.Status;
import jakarta.transaction.Synchronization;
import jakarta.transaction.Transaction;
import jakarta.transaction.TransactionManager;
import jakarta.transaction.UserTransaction;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import org.hibernate.Session;
import org.hibernate.SessionFactory;
import org.hibernate.cfg.Configuration;
import org.hibernate.engine.transaction.jta.platform.spi.JtaPlatform;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/** Under a transaction manager that only Hibernate knows, and whose commit the watch cannot see. */
class JtaTest {
  @Test
  void writesPurgeAfterTheManagersCommitAndNeverOnRollback() throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:h2:mem:" + UUID.randomUUID());
        FragmentCache cache = FragmentCache.builder().build()) {
      var manager = new Manager(connection);
      Configuration configuration =
          new Configuration()
              .addAnnotatedClass(Photo.class)
              .setProperty("hibernate.dialect", "org.hibernate.dialect.H2Dialect")
              .setProperty("hibernate.boot.allow_jdbc_metadata_access", "false")
              .setProperty("hibernate.transaction.coordinator_class", "jta");
      configuration.getProperties().put("hibernate.transaction.jta.platform", manager);
      configuration
          .getProperties()
          .put("hibernate.connection.datasource", new SingleConnectionDataSource(connection, true));
      connection
          .createStatement()
          .execute("create table Photo (id bigint primary key, name varchar(9))");
      try (SessionFactory factory = configuration.buildSessionFactory()) {
        EntityPurging.attach(cache, factory);
        manager.run(factory, session -> session.persist(with(1, new Photo())));
        manager.end(true);
        List<Consumer<Session>> writes =
            List.of(
                session -> session.find(Photo.class, 1L).name = "edited",
                session ->
                    session.createMutationQuery("update Photo set name = 'bulk'").executeUpdate());

        for (Consumer<Session> write : writes) {
          List<Probe> probes =
              List.of(
                  new Probe(cache, () -> {}, "photo/1"),
                  new Probe(
                      cache,
                      () ->
                          factory.inSession(
                              session ->
                                  session
                                      .createQuery("select name from Photo", String.class)
                                      .list())));
          manager.run(factory, write);
          manager.end(false);
          manager.run(factory, write);
          assertThat(probes).noneMatch(Probe::wasPurged);
          manager.end(true);
          assertThat(probes).allMatch(Probe::wasPurged);
        }
      }
    }
  }

  /** Runs one transaction at a time, on one connection. */
  @SuppressWarnings("serial")
  private static final class Manager implements JtaPlatform {
    private final Connection connection;
    private final List<Synchronization> synchronizations = new ArrayList<>();
    private int status = Status.STATUS_NO_TRANSACTION;

    Manager(Connection connection) {
      this.connection = connection;
    }

    void run(SessionFactory factory, Consumer<Session> write) throws SQLException {
      connection.setAutoCommit(false);
      status = Status.STATUS_ACTIVE;
      factory.inSession(write.andThen(Session::flush));
    }

    void end(boolean commit) throws SQLException {
      if (commit) {
        List.copyOf(synchronizations).forEach(Synchronization::beforeCompletion);
      } else {
        connection.rollback();
      }
      connection.setAutoCommit(true);
      status = commit ? Status.STATUS_COMMITTED : Status.STATUS_ROLLEDBACK;
      List.copyOf(synchronizations).forEach(each -> each.afterCompletion(status));
      synchronizations.clear();
      status = Status.STATUS_NO_TRANSACTION;
    }

    /** Hibernate asks it only for the status. */
    @Override
    public TransactionManager retrieveTransactionManager() {
      return Reflection.newProxy(TransactionManager.class, (proxy, method, arguments) -> status);
    }

    @Override
    public UserTransaction retrieveUserTransaction() {
      return null;
    }

    @Override
    public Object getTransactionIdentifier(Transaction transaction) {
      return transaction;
    }

    @Override
    public boolean canRegisterSynchronization() {
      return status == Status.STATUS_ACTIVE;
    }

    @Override
    public void registerSynchronization(Synchronization synchronization) {
      synchronizations.add(synchronization);
    }

    @Override
    public int getCurrentStatus() {
      return status;
    }
  }
}
