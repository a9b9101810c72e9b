package dev.dollhouse.hibernate;

import static dev.dollhouse.hibernate.Model.with;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.hibernate.Model.Bin;
import dev.dollhouse.hibernate.Model.BinId;
import dev.dollhouse.hibernate.Model.Book;
import dev.dollhouse.hibernate.Model.Brand;
import dev.dollhouse.hibernate.Model.Country;
import dev.dollhouse.hibernate.Model.Depot;
import dev.dollhouse.hibernate.Model.Dock;
import dev.dollhouse.hibernate.Model.Flag;
import dev.dollhouse.hibernate.Model.Label;
import dev.dollhouse.hibernate.Model.Photo;
import dev.dollhouse.hibernate.Model.Product;
import dev.dollhouse.hibernate.Model.Rate;
import dev.dollhouse.hibernate.Model.RateId;
import dev.dollhouse.hibernate.Model.Review;
import dev.dollhouse.hibernate.Model.Sale;
import dev.dollhouse.hibernate.Model.Shelf;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import org.hibernate.Hibernate;
import org.junit.jupiter.api.Test;

class WritesTest extends ShopFixture {
  @Test
  void anEditPurgesTheEntityAndItsTypeAlone() {
    assertThat(purgedBy(() -> rename(Product.class, 1))).containsOnly("product", "product/1");
  }

  @Test
  void aSubclassIsPurgedUnderTheNameOfItsRoot() {
    assertThat(purgedByWrite(session -> session.find(Book.class, 2L).pages = 9))
        .containsOnly("product", "product/2");
  }

  @Test
  void anInsertPurgesTheOwnerThatItJoinsWithoutLoadingIt() {
    assertThat(
            purgedByWrite(
                session -> {
                  Book book = with(3, new Book());
                  book.brand = session.getReference(Brand.class, 2L);
                  session.persist(book);
                  session.flush();
                  assertThat(Hibernate.isInitialized(book.brand)).isFalse();
                }))
        .containsOnly("product", "product/3", "brand/2");
  }

  @Test
  void aDeletePurgesTheOwnersThatItLeaves() {
    assertThat(purgedByWrite(session -> session.remove(product(session, 2))))
        .containsOnly("product", "product/2", "brand/1");
  }

  @Test
  void aMovePurgesBothOwners() {
    assertThat(
            purgedByWrite(
                session -> product(session, 1).brand = session.getReference(Brand.class, 2L)))
        .containsOnly("product", "product/1", "brand/1", "brand/2");
  }

  @Test
  void aMergePurgesBothOwners() {
    Product detached = FACTORY.fromSession(session -> product(session, 2));
    detached.brand = with(2, new Brand());
    assertThat(purgedByWrite(session -> session.merge(detached)))
        .containsOnly("product", "product/2", "brand/1", "brand/2");
  }

  @Test
  void aReferenceWithNoCollectionBehindItPurgesNothingMore() {
    assertThat(
            purgedByWrite(
                session -> {
                  var sale = new Sale();
                  sale.product = product(session, 1);
                  session.persist(sale);
                }))
        .contains("sale")
        .allMatch(tag -> tag.startsWith("sale"));
  }

  @Test
  void aUnidirectionalCollectionPurgesItsOwner() {
    assertThat(purgedByWrite(session -> product(session, 2).photos.add(with(2, new Photo()))))
        .containsOnly("product", "product/2", "photo", "photo/2");
    assertThat(purgedByWrite(session -> product(session, 1).photos.clear()))
        .containsOnly("product", "product/1");
  }

  @Test
  void aManyToManyPurgesTheElementsThatJoinOrLeave() {
    assertThat(
            purgedByWrite(session -> product(session, 1).labels.add(session.find(Label.class, 2L))))
        .containsOnly("product", "product/1", "label/2");
    assertThat(
            purgedByWrite(session -> product(session, 1).labels.removeIf(label -> label.id == 1)))
        .containsOnly("product", "product/1", "label/1");
  }

  @Test
  void aReplacedManyToManyPurgesWhatShowedEitherSide() {
    List<Probe> sides =
        LongStream.of(1, 2)
            .mapToObj(
                id ->
                    reading(
                        session -> Hibernate.initialize(session.find(Label.class, id).products)))
            .toList();
    write(
        session ->
            product(session, 1).labels = new HashSet<>(Set.of(session.find(Label.class, 2L))));
    assertThat(sides).allMatch(Probe::wasPurged);
  }

  @Test
  void anElementCollectionPurgesItsOwner() {
    assertThat(purgedByWrite(session -> product(session, 1).colours.add("red")))
        .containsOnly("product", "product/1");
  }

  @Test
  void aOneToOnePurgesItsInverseSide() {
    assertThat(
            purgedByWrite(
                session -> {
                  Flag flag = with(1, new Flag());
                  flag.country = session.getReference(Country.class, 2L);
                  session.persist(flag);
                }))
        .containsOnly("flag", "flag/1", "country/2");
  }

  @Test
  void aReferenceInsideAnEmbeddablePurgesBothOwners() {
    assertThat(
            purgedByWrite(
                session ->
                    product(session, 1).origin.country = session.getReference(Country.class, 2L)))
        .containsOnly("product", "product/1", "country/1", "country/2");
  }

  @Test
  void anEditPurgesTheOwnerOfARestrictedCollection() {
    assertThat(purgedByWrite(session -> session.find(Review.class, 1L).name = "approved"))
        .containsOnly("review", "review/1", "product/1");
  }

  @Test
  void aCacheKeyedEntityIsPurgedByItsOwnId() {
    assertThat(purgedBy(() -> rename(Shelf.class, 1))).containsOnly("shelf", "shelf/s1");
  }

  @Test
  void aCacheKeyedOwnerThatIsNotLoadedIsPurgedWithItsType() {
    assertThat(
            purgedByWrite(
                session -> {
                  product(session, 2).shelf = session.getReference(Shelf.class, 2L);
                  assertThat(statementsOf(session::flush)).isOne();
                }))
        .contains("shelf/s2")
        .doesNotContain("product/1");
  }

  @Test
  void anEmbeddedIdNamesOneEntity() {
    var euro = new RateId("EUR", 1);
    var yen = new RateId("JPY", 1);
    write(
        session ->
            List.of(euro, yen)
                .forEach(
                    id -> {
                      var rate = new Rate();
                      rate.id = id;
                      session.persist(rate);
                    }));
    Probe edited = reading(session -> session.find(Rate.class, euro));
    Probe other = reading(session -> session.find(Rate.class, yen));
    write(session -> session.find(Rate.class, euro).name = "edited");
    assertThat(edited.wasPurged()).isTrue();
    assertThat(other.wasPurged()).isFalse();
  }

  @Test
  void aReferenceInsideAnEmbeddedIdPurgesItsOwner() {
    assertThat(
            purgedByWrite(
                session -> {
                  var bin = new Bin();
                  bin.id = new BinId(session.getReference(Depot.class, 1L), 7);
                  session.persist(bin);
                }))
        .contains("depot/1")
        .doesNotContain("depot/2");
    Probe shown = reading(session -> Hibernate.initialize(session.find(Depot.class, 1L).bins));
    write(session -> session.createQuery("from Bin", Bin.class).getSingleResult().name = "edited");
    assertThat(shown.wasPurged()).isTrue();
  }

  @Test
  void aReferenceInsideAnIdClassPurgesItsOwner() {
    assertThat(
            purgedByWrite(
                session -> {
                  var dock = new Dock();
                  dock.depot = session.getReference(Depot.class, 1L);
                  dock.place = 7;
                  session.persist(dock);
                }))
        .containsOnly("dock", "depot/1");
    Probe shown = reading(session -> Hibernate.initialize(session.find(Depot.class, 1L).docks));
    write(
        session -> session.createQuery("from Dock", Dock.class).getSingleResult().name = "edited");
    assertThat(shown.wasPurged()).isTrue();

    Probe again =
        reading(session -> session.createQuery("from Dock", Dock.class).getSingleResult());
    FACTORY.inSession(
        session -> CACHE.invalidate(session.getReference(Dock.class, new Model.DockId(1, 7))));
    assertThat(again.wasPurged()).as("purged by a reference that is not loaded").isTrue();
  }

  @Test
  void aLargeImportPurgesItsTypeInsteadOfEachRow() {
    assertThat(
            purgedByWrite(
                session -> {
                  for (long id = 0; id <= PurgeBatch.MAX_OF_A_TYPE; id++) {
                    session.persist(with(10 + id, new Photo()));
                  }
                }))
        .containsOnly("photo", "photo/1", "photo/2", "photo/3");
  }
}
