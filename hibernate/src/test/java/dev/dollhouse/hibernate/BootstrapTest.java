package dev.dollhouse.hibernate;

import static dev.dollhouse.hibernate.Model.with;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.FragmentCache;
import dev.dollhouse.hibernate.Model.Photo;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.Persistence;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.hibernate.Session;
import org.hibernate.SessionFactory;
import org.hibernate.internal.util.SerializationHelper;
import org.hibernate.resource.jdbc.spi.StatementInspector;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class BootstrapTest {
  private static final List<String> SEEN = new CopyOnWriteArrayList<>();

  /** An application's own inspector. */
  public static final class Own implements StatementInspector {
    @Override
    public String inspect(String sql) {
      SEEN.add(sql);
      return sql;
    }
  }

  static Stream<Arguments> factories() {
    return Stream.of(
        way("JPA, an instance", () -> jpa(new Own())),
        way("JPA, a class", () -> jpa(Own.class)),
        way("JPA, a name", () -> jpa(Own.class.getName())),
        way(
            "native",
            () ->
                Databases.of(Photo.class).setStatementInspector(new Own()).buildSessionFactory()));
  }

  private static Arguments way(String name, Supplier<EntityManagerFactory> factory) {
    return Arguments.argumentSet(name, factory);
  }

  private static EntityManagerFactory jpa(Object inspector) {
    Map<String, Object> settings = new HashMap<>(Databases.settings());
    settings.put("hibernate.session_factory.statement_inspector", inspector);
    return Persistence.createEntityManagerFactory("photos", settings);
  }

  @Test
  void aSessionCanStillBeSerialized() {
    try (SessionFactory factory = Databases.of(Photo.class).buildSessionFactory();
        Session session = factory.openSession();
        Session copy = (Session) SerializationHelper.clone(session)) {
      assertThat(copy.find(Photo.class, 1L)).isNull();
    }
  }

  @ParameterizedTest
  @MethodSource("factories")
  void queriesAreTaggedAndTheApplicationsInspectorStillRuns(Supplier<EntityManagerFactory> build) {
    SEEN.clear();
    try (FragmentCache cache = FragmentCache.builder().build();
        EntityManagerFactory factory = build.get();
        EntityManager manager = factory.createEntityManager()) {
      EntityPurging.attach(cache, factory);
      var probe = new Probe(cache, () -> manager.createQuery("from Photo").getResultList());
      manager.getTransaction().begin();
      manager.persist(with(1, new Photo()));
      manager.getTransaction().commit();
      assertThat(SEEN)
          .satisfiesExactly(
              sql -> assertThat(sql).startsWith("select"),
              sql -> assertThat(sql).startsWith("insert"));
      assertThat(probe.wasPurged()).isTrue();
    }
  }
}
