package dev.dollhouse.hibernate;

import static dev.dollhouse.hibernate.Model.with;

import dev.dollhouse.FragmentCache;
import dev.dollhouse.hibernate.Model.Book;
import dev.dollhouse.hibernate.Model.Brand;
import dev.dollhouse.hibernate.Model.Country;
import dev.dollhouse.hibernate.Model.Depot;
import dev.dollhouse.hibernate.Model.Label;
import dev.dollhouse.hibernate.Model.Named;
import dev.dollhouse.hibernate.Model.Origin;
import dev.dollhouse.hibernate.Model.Photo;
import dev.dollhouse.hibernate.Model.Product;
import dev.dollhouse.hibernate.Model.Review;
import dev.dollhouse.hibernate.Model.Shelf;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.hibernate.Session;
import org.hibernate.SessionFactory;
import org.junit.jupiter.api.BeforeEach;

/**
 * Two brands, countries, labels, shelves and depots. Product 1 has the first of everything. Product
 * 2 is a book with the same brand and nothing else.
 */
abstract class ShopFixture {
  static final FragmentCache CACHE = FragmentCache.builder().build();
  static final SessionFactory FACTORY = Databases.of(Model.TYPES).buildSessionFactory();

  static {
    EntityPurging.attach(CACHE, FACTORY);
  }

  @BeforeEach
  final void stock() {
    FACTORY.getSchemaManager().truncateMappedObjects();
    write(
        session -> {
          for (long id = 1; id <= 2; id++) {
            for (Named entity :
                List.of(new Brand(), new Country(), new Label(), new Shelf(), new Depot())) {
              session.persist(with(id, entity));
            }
          }
          Product product = with(1, new Product());
          product.brand = session.find(Brand.class, 1L);
          product.shelf = session.find(Shelf.class, 1L);
          product.origin = new Origin();
          product.origin.country = session.find(Country.class, 1L);
          product.labels.add(session.find(Label.class, 1L));
          product.photos.add(with(1, new Photo()));
          session.persist(product);
          Book book = with(2, new Book());
          book.brand = product.brand;
          session.persist(book);
          Review review = with(1, new Review());
          review.product = product;
          session.persist(review);
        });
  }

  static void write(Consumer<Session> step) {
    FACTORY.inTransaction(step);
  }

  static void rename(Class<? extends Named> type, long id) {
    write(session -> session.find(type, id).setName(UUID.randomUUID().toString()));
  }

  static Product product(Session session, long id) {
    return session.find(Product.class, id);
  }

  /** Caches what a step loads in a new session, outside any transaction. */
  static Probe reading(Consumer<Session> step) {
    return new Probe(CACHE, () -> FACTORY.inSession(step));
  }

  static Probe tagged(Object tag) {
    return new Probe(CACHE, () -> {}, tag);
  }

  /**
   * Returns the tags that a step purges, out of those for ids 1 to 3 of each type and for the types
   * themselves.
   */
  static List<String> purgedBy(Runnable step) {
    Map<String, Probe> probes = new LinkedHashMap<>();
    for (Class<?> type : Model.TYPES) {
      String name = type.getSimpleName().toLowerCase(Locale.ROOT);
      String prefix = name + (type == Shelf.class ? "/s" : "/");
      Stream.of(name, prefix + 1, prefix + 2, prefix + 3)
          .forEach(tag -> probes.put(tag, tagged(tag)));
    }
    step.run();
    return probes.keySet().stream().filter(tag -> probes.get(tag).wasPurged()).toList();
  }

  static List<String> purgedByWrite(Consumer<Session> step) {
    return purgedBy(() -> write(step));
  }

  static long statementsOf(Runnable step) {
    long before = FACTORY.getStatistics().getPrepareStatementCount();
    step.run();
    return FACTORY.getStatistics().getPrepareStatementCount() - before;
  }
}
