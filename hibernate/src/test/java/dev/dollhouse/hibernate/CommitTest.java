package dev.dollhouse.hibernate;

import static dev.dollhouse.hibernate.Model.with;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.hibernate.Model.Brand;
import dev.dollhouse.hibernate.Model.Depot;
import dev.dollhouse.hibernate.Model.Label;
import dev.dollhouse.hibernate.Model.Product;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.hibernate.Session;
import org.hibernate.SharedSessionContract;
import org.hibernate.StatelessSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class CommitTest extends ShopFixture {
  static Stream<Arguments> writes() {
    return Stream.of(
        stateful(
            "edit",
            session -> {
              session.find(Brand.class, 2L).name = "x";
              session.flush();
            }),
        stateful(
            "HQL",
            session -> session.createMutationQuery("update Brand set name = 'x'").executeUpdate()),
        stateful(
            "criteria",
            session -> {
              var update = session.getCriteriaBuilder().createCriteriaUpdate(Brand.class);
              update.set(update.from(Brand.class).<String>get("name"), "x");
              session.createMutationQuery(update).executeUpdate();
            }),
        stateful(
            "SQL",
            session ->
                session
                    .createNativeMutationQuery("/* tidy */ DELETE FROM brand WHERE id = 2")
                    .executeUpdate()),
        stateless("stateless update", session -> session.update(with(2, new Brand()))),
        stateless("stateless upsert", session -> session.upsert(with(2, new Brand()))),
        stateless("stateless delete", session -> session.delete(with(2, new Brand()))),
        stateless(
            "stateless insert",
            session -> {
              Product product = with(3, new Product());
              product.brand = with(2, new Brand());
              product.colours.add("red");
              session.insert(product);
            }),
        stateless(
            "stateless HQL",
            session -> session.createMutationQuery("delete Brand where id = 2").executeUpdate()));
  }

  private static Arguments stateful(String name, Consumer<Session> write) {
    return Arguments.argumentSet(name, (Supplier<Session>) FACTORY::openSession, write);
  }

  private static Arguments stateless(String name, Consumer<StatelessSession> write) {
    return Arguments.argumentSet(
        name, (Supplier<StatelessSession>) FACTORY::openStatelessSession, write);
  }

  @ParameterizedTest
  @MethodSource("writes")
  <S extends SharedSessionContract> void aWritePurgesAfterItsCommitAndNeverOnRollback(
      Supplier<S> open, Consumer<S> write) {
    Probe brand = tagged("brand/2");
    Probe other = tagged("label/1");
    try (S session = open.get()) {
      session.beginTransaction();
      write.accept(session);
      session.getTransaction().rollback();
      session.beginTransaction().commit();
      assertThat(brand.wasPurged()).as("after a rollback").isFalse();
    }
    try (S session = open.get()) {
      session.beginTransaction();
      write.accept(session);
      assertThat(brand.wasPurged()).as("before the commit").isFalse();
      session.getTransaction().commit();
      assertThat(brand.wasPurged()).as("after the commit").isTrue();
    }
    assertThat(other.wasPurged()).isFalse();
  }

  @Test
  void eachTransactionOfASessionPurgesItsOwnWrites() {
    FACTORY.inSession(
        session -> {
          for (long id : List.of(1L, 2L)) {
            assertThat(
                    purgedBy(
                        () -> {
                          session.beginTransaction();
                          session.find(Label.class, id).name = "x";
                          session.getTransaction().commit();
                        }))
                .containsOnly("label", "label/" + id);
          }
        });
  }

  @Test
  void anInnerTransactionPurgesOnlyItsOwnWrites() {
    write(
        outer -> {
          product(outer, 1).name = "x";
          outer.flush();
          assertThat(purgedBy(() -> rename(Label.class, 2))).containsOnly("label", "label/2");
        });
  }

  @Test
  void aBulkUpdatePurgesItsTypeAndTheTypesThatItMayLeave() {
    assertThat(
            purgedByWrite(
                session ->
                    session
                        .createMutationQuery("update Book set brand = null, pages = 1")
                        .executeUpdate()))
        .contains("product", "product/2", "brand/2")
        .doesNotContain("brand", "photo/1", "depot/1");
  }

  @Test
  void theFlushBeforeAQueryIsNoBulkUpdate() {
    assertThat(
            purgedByWrite(
                session -> {
                  session.find(Depot.class, 1L).name = "x";
                  session.createQuery("from Depot", Depot.class).list();
                }))
        .containsOnly("depot", "depot/1");
  }

  @Test
  void aWriteToAJoinTablePurgesBothSides() {
    assertThat(
            purgedByWrite(
                session ->
                    session.createNativeMutationQuery("delete from Product_Label").executeUpdate()))
        .contains("product/1", "label/1");
  }
}
