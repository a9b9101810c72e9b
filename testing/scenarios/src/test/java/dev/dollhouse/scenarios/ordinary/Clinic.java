package dev.dollhouse.scenarios.ordinary;

import dev.dollhouse.FragmentCache;
import dev.dollhouse.hibernate.EntityPurging;
import dev.dollhouse.scenarios.site.Page;
import dev.dollhouse.scenarios.site.Visitor;
import java.time.LocalDate;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.hibernate.Session;
import org.hibernate.SessionFactory;
import org.hibernate.cfg.Configuration;

/** Hibernate on H2. Ann (1) owns Rex (1) and Tom (2); Ben (2) owns Kit (3). */
final class Clinic implements AutoCloseable {
  private final SessionFactory sessions =
      new Configuration()
          .addAnnotatedClass(Owner.class)
          .addAnnotatedClass(Pet.class)
          .setProperty("hibernate.connection.url", "jdbc:h2:mem:" + UUID.randomUUID())
          .setProperty("hibernate.hbm2ddl.auto", "create")
          .setProperty("hibernate.generate_statistics", "true")
          .buildSessionFactory();
  private final FragmentCache otherCache = FragmentCache.builder().build();

  /** These tests purge by hand. Left alone, Hibernate's module would find the site's cache. */
  Clinic() {
    EntityPurging.attach(otherCache, sessions);
  }

  void restoreRows() {
    write(
        session -> {
          session.createMutationQuery("delete from Pet").executeUpdate();
          session.createMutationQuery("delete from Owner").executeUpdate();
          var ann = new Owner(1, "Ann");
          var ben = new Owner(2, "Ben");
          var born = LocalDate.of(2025, 5, 1);
          Stream.of(
                  ann,
                  ben,
                  new Pet(1, "Rex", born, ann),
                  new Pet(2, "Tom", born.plusYears(1), ann),
                  new Pet(3, "Kit", born.plusYears(2), ben))
              .forEach(session::persist);
        });
  }

  void write(Consumer<Session> change) {
    sessions.inTransaction(change);
  }

  /** Loads a view's one variable in a new session, which stays open while the view renders. */
  Page show(Visitor visitor, String view, String variable, Function<Session, ?> load) {
    try (Session session = sessions.openSession()) {
      Object value = load.apply(session);
      sessions.getStatistics().clear();
      return visitor.get(view, Map.of(variable, value));
    }
  }

  /** Returns how many statements the last view ran. */
  long statementsInView() {
    return sessions.getStatistics().getPrepareStatementCount();
  }

  @Override
  public void close() {
    sessions.close();
    otherCache.close();
  }
}
