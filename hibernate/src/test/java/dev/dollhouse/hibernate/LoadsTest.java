package dev.dollhouse.hibernate;

import static dev.dollhouse.hibernate.Model.with;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.hibernate.Model.Book;
import dev.dollhouse.hibernate.Model.Brand;
import dev.dollhouse.hibernate.Model.Country;
import dev.dollhouse.hibernate.Model.Label;
import dev.dollhouse.hibernate.Model.Photo;
import dev.dollhouse.hibernate.Model.Product;
import java.util.List;
import java.util.function.Consumer;
import org.hibernate.Hibernate;
import org.hibernate.Session;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LoadsTest extends ShopFixture {
  @Test
  void aLoadByIdDependsOnThatEntityAlone() {
    Probe first = reading(session -> product(session, 1));
    Probe second = reading(session -> product(session, 2));
    rename(Brand.class, 1);
    assertThat(first.wasPurged()).isFalse();
    rename(Product.class, 1);
    assertThat(first.wasPurged()).isTrue();
    assertThat(second.wasPurged()).isFalse();
  }

  @Test
  void anEntityInTheSessionCountsWithWhatItRefersTo() {
    FACTORY.inSession(
        session -> {
          Hibernate.initialize(product(session, 1).brand);
          var probe = new Probe(CACHE, () -> product(session, 1));
          rename(Product.class, 1);
          assertThat(probe.wasPurged()).isTrue();
          rename(Brand.class, 1);
          assertThat(probe.wasPurged()).isTrue();
        });
  }

  @Test
  void aLazyReferenceCountsOnceItIsFollowed() {
    Probe probe = reading(session -> Hibernate.initialize(product(session, 1).brand));
    rename(Brand.class, 2);
    assertThat(probe.wasPurged()).isFalse();
    rename(Brand.class, 1);
    assertThat(probe.wasPurged()).isTrue();
  }

  @Test
  void aLazyCollectionDependsOnItsOwnerAndOnElementsThatWereInTheSession() {
    FACTORY.inSession(
        session -> {
          Product product = product(session, 1);
          session.find(Photo.class, 1L);
          Probe probe = new Probe(CACHE, () -> Hibernate.initialize(product.photos));
          rename(Photo.class, 1);
          assertThat(probe.wasPurged()).isTrue();
        });
    FACTORY.inSession(
        session -> {
          Product product = product(session, 2);
          Probe probe = new Probe(CACHE, () -> Hibernate.initialize(product.photos));
          write(other -> product(other, 2).photos.add(with(2, new Photo())));
          assertThat(probe.wasPurged()).isTrue();
        });
  }

  @Test
  void aBatchDependsOnItsEntitiesAndNotOnTheirType() {
    Probe probe =
        reading(
            session -> {
              List<Brand> brands =
                  List.of(
                      session.getReference(Brand.class, 1L), session.getReference(Brand.class, 2L));
              assertThat(
                      statementsOf(
                          () -> brands.forEach(brand -> Hibernate.initialize(brand.getProducts()))))
                  .isEqualTo(2);
            });
    write(
        session ->
            List.of(new Brand(), new Product())
                .forEach(entity -> session.persist(with(3, entity))));
    assertThat(probe.wasPurged()).isFalse();
    rename(Brand.class, 2);
    assertThat(probe.wasPurged()).isTrue();
    rename(Product.class, 2);
    assertThat(probe.wasPurged()).isTrue();
  }

  @Test
  void anEntityThatIsNotFoundIsAwaited() {
    Probe probe = reading(session -> product(session, 3));
    write(session -> session.persist(with(3, new Book())));
    assertThat(probe.wasPurged()).isTrue();
  }

  @Test
  void aStatelessLoadDependsOnItsRow() {
    var probe =
        new Probe(CACHE, () -> FACTORY.inStatelessSession(session -> session.get(Label.class, 1L)));
    rename(Label.class, 2);
    assertThat(probe.wasPurged()).isFalse();
    rename(Label.class, 1);
    assertThat(probe.wasPurged()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "from Country",
        "select count(*) from Country",
        "select name from Country where id = 3",
        "select p.id from Product p where p.origin.country.name = 'x'",
        "select 1 where exists (from Country)"
      })
  void aQueryDependsOnItsTables(String hql) {
    assertDependsOnCountries(session -> session.createQuery(hql, Object.class).list());
  }

  @Test
  void soDoesACriteriaQuery() {
    assertDependsOnCountries(
        session -> {
          var query = session.getCriteriaBuilder().createQuery(Country.class);
          session.createQuery(query.select(query.from(Country.class))).list();
        });
  }

  @Test
  void soDoesNativeSqlInATransaction() {
    assertDependsOnCountries(
        session -> {
          session.beginTransaction();
          session.createNativeQuery("SELECT 'brand' FROM ATLAS.\"Far Lands\"", String.class).list();
          session.getTransaction().commit();
        });
  }

  private static void assertDependsOnCountries(Consumer<Session> query) {
    Probe probe = reading(query);
    rename(Brand.class, 1);
    assertThat(probe.wasPurged()).isFalse();
    Country country = with(3, new Country());
    country.name = "x";
    write(session -> session.persist(country));
    assertThat(probe.wasPurged()).isTrue();
  }
}
