package dev.dollhouse.hibernate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.FragmentCache;
import dev.dollhouse.hibernate.Catalog.Audit;
import dev.dollhouse.hibernate.Catalog.Brand;
import dev.dollhouse.hibernate.Catalog.BrandLabel;
import dev.dollhouse.hibernate.Catalog.Category;
import dev.dollhouse.hibernate.Catalog.Note;
import dev.dollhouse.hibernate.Catalog.Product;
import dev.dollhouse.hibernate.Catalog.Rating;
import dev.dollhouse.hibernate.Catalog.Review;
import dev.dollhouse.hibernate.Catalog.Total;
import dev.dollhouse.internal.purge.Position;
import dev.dollhouse.sql.SqlWatch;
import dev.dollhouse.testservers.Database;
import dev.dollhouse.thymeleaf.CacheDialect;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.hibernate.Hibernate;
import org.hibernate.Session;
import org.hibernate.SessionFactory;
import org.hibernate.StatelessSession;
import org.hibernate.cfg.Configuration;
import org.hibernate.resource.jdbc.spi.StatementInspector;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;
import org.thymeleaf.TemplateEngine;
import org.thymeleaf.context.Context;

/** What is cached stays equal to the database, whichever library writes. */
class DatabasesTest {
  @Nested
  class OnH2 extends Cases {
    OnH2() {
      super(Database.h2());
    }
  }

  @Nested
  @Tag("slow")
  class OnPostgres extends Cases {
    OnPostgres() {
      super(Database.postgres());
    }
  }

  @Nested
  @Tag("slow")
  class OnMariaDb extends Cases {
    OnMariaDb() {
      super(Database.mariadb());
    }
  }

  @TestInstance(TestInstance.Lifecycle.PER_CLASS)
  abstract static class Cases {
    private final FragmentCache cache = FragmentCache.builder().release("1").build();
    private final String url;
    private final SingleConnectionDataSource source;
    private final JdbcTemplate jdbc;
    private final SessionFactory factory;

    Cases(Database database) {
      url = database.newDatabase();
      Database.execute(url, Catalog.SCHEMA);
      source = new SingleConnectionDataSource(url, true);
      jdbc = new JdbcTemplate(SqlWatch.wrap(source, cache));
      var configuration =
          new Configuration()
              .setProperty("hibernate.connection.url", url)
              .setProperty("hibernate.jdbc.batch_size", "10");
      Arrays.stream(Catalog.TYPES).forEach(configuration::addAnnotatedClass);
      factory = configuration.buildSessionFactory();
      EntityPurging.attach(cache, factory);
    }

    @BeforeEach
    void fill() {
      Arrays.stream(Catalog.rows()).forEach(jdbc::execute);
    }

    @AfterAll
    void close() {
      factory.close();
      source.destroy();
      cache.close();
    }

    @Test
    void aJdbcWriteShowsBehindAnAssociationThatAnEarlierBlockLoaded() {
      var templates = new TemplateEngine();
      templates.addDialect(new CacheDialect(cache));
      String template =
          "<b cache:ttl='1h' th:text='${product.brand.name}'></b>"
              + "<i cache:ttl='1h' th:text='${product.brand.name}'></i>";
      Supplier<String> page =
          () ->
              factory.fromSession(
                  session ->
                      templates.process(
                          template,
                          new Context(Locale.ROOT, Map.of("product", product(session, 1)))));
      assertThat(page.get()).isEqualTo("<b>Acme</b><i>Acme</i>");

      jdbc.update("update brand set name = ? where id = ?", "Apex", 1);

      assertThat(page.get()).isEqualTo("<b>Apex</b><i>Apex</i>");
    }

    @Test
    void aJdbcWritePurgesTheEntitiesThatItChanges() {
      var brand = new Twins(session -> session.find(Brand.class, 1L).name);

      brand.ignore(() -> jdbc.update("update brand set name = 'x' where id = ?", 2L));
      brand.ignore(() -> jdbc.update("update brand set clicks = clicks + 1"));
      brand.ignore(() -> jdbc.update("insert into brand (id, name) values (3, 'Core')"));
      brand.follow(() -> jdbc.update("update brand set name = 'a' where id = 1"));
      brand.follow(() -> jdbc.update("update brand set name = 'b' where id in (?, ?)", 1, 3));
      brand.follow(() -> jdbc.update("update brand set name = 'c' where name = 'b'"));
      brand.follow(
          () ->
              write(
                  session ->
                      session.createMutationQuery("update Brand set name = 'd'").executeUpdate()));
      brand.follow(
          () ->
              write(
                  session ->
                      session.doWork(
                          c -> c.createStatement().execute("update brand set name = 'e'"))));
    }

    @Test
    void aUuidNamesOneEntity() {
      var shown = new Catalog.Coupon();
      var other = new Catalog.Coupon();
      write(session -> List.of(shown, other).forEach(session::persist));
      var cents = new Twins(session -> session.find(Catalog.Coupon.class, shown.id).cents);

      cents.ignore(() -> jdbc.update("update coupon set cents = 1 where id = ?", other.id));
      cents.follow(() -> jdbc.update("update coupon set cents = 2 where id = '" + shown.id + "'"));
      cents.follow(
          () ->
              write(
                  session ->
                      session
                          .createMutationQuery("update Coupon set cents = 3 where id = :id")
                          .setParameter("id", shown.id)
                          .executeUpdate()));
    }

    /** Hibernate runs such a bulk update through a temporary table or a common table expression. */
    @Test
    void aHierarchyOnSeveralTablesIsFollowedInEach() {
      var film =
          new Twins(session -> ((Catalog.Film) session.find(Catalog.Medium.class, 1L)).minutes);
      var brand = new Twins(session -> session.find(Brand.class, 1L).name);

      film.ignore(() -> write(session -> session.find(Catalog.Film.class, 2L).minutes = 1));
      film.follow(() -> jdbc.update("update film set minutes = 2 where id = 1"));
      Runnable bulk =
          () ->
              write(
                  session ->
                      session
                          .createMutationQuery("update Film set title = 'x', minutes = minutes + 1")
                          .executeUpdate());
      brand.ignore(() -> film.follow(bulk));
    }

    @Test
    void aJdbcWritePurgesTheOwnersThatItsRowJoinsOrLeaves() {
      var reviews = new Twins(session -> product(session, 1).reviews.size());

      reviews.ignore(
          () -> jdbc.update("insert into review (id, stars, product_id) values (91, 1, ?)", 2));
      reviews.ignore(() -> jdbc.update("update review set stars = 5 where id = 2"));
      reviews.follow(() -> jdbc.update("insert into review values (92, 1, ?)", 1));
      reviews.follow(() -> jdbc.update("update review set product_id = 1 where id = 91"));
      reviews.follow(() -> jdbc.update("update review set product_id = 2 where id = 92"));
      reviews.follow(() -> jdbc.update("delete from review where id = 1"));
    }

    @Test
    void anEntityWritePurgesAJdbcRead() {
      var name =
          new Shown(
              cache,
              () -> jdbc.queryForObject("select name from brand where id = ?", String.class, 1));
      assertThat(name.get()).isEqualTo("Acme");

      write(session -> session.find(Brand.class, 2L).name = "x");
      assertThat(name.isHit()).isTrue();
      write(session -> session.find(Brand.class, 1L).name = "Apex");
      assertThat(name.get()).isEqualTo("Apex");
    }

    @Test
    void aFormulaFollowsItsTable() {
      var stars = new Twins(session -> session.find(Rating.class, 1L).stars);
      stars.follow(() -> write(session -> session.find(Review.class, 1L).stars = 5));
      stars.follow(() -> jdbc.update("insert into review values (91, 1, 1)"));

      var size = new Twins(session -> session.find(Category.class, 2L).size);
      size.follow(
          () ->
              write(
                  session ->
                      product(session, 1).category = session.getReference(Category.class, 2L)));
      size.follow(() -> jdbc.update("update product set category_id = 2 where id = 2"));
      size.ignore(() -> jdbc.update("update product set name = 'x' where id = 2"));
    }

    @Test
    void aSubselectFollowsItsTables() {
      var stars = new Twins(session -> session.find(Total.class, 1L).stars);

      stars.follow(() -> write(session -> session.find(Review.class, 1L).stars = 5));
      stars.follow(() -> jdbc.update("update product set brand_id = 2 where id = 1"));
      stars.ignore(() -> write(session -> session.find(Brand.class, 1L).name = "x"));
    }

    @Test
    void anEntityOnAViewFollowsTheTablesBehindIt() {
      var label = new Twins(session -> session.find(BrandLabel.class, 1L).label);

      label.follow(() -> write(session -> session.find(Brand.class, 1L).name = "a"));
      label.follow(() -> jdbc.update("update brand set name = 'b' where id = 1"));
    }

    @Test
    void aSecondEntityOnATableFollowsTheFirst() {
      var offer = new Twins(session -> session.find(Catalog.Offer.class, 1L).name);

      offer.ignore(() -> write(session -> product(session, 2).name = "x"));
      offer.follow(() -> write(session -> product(session, 1).name = "y"));
    }

    @Test
    void aCascadeInTheDatabasePurgesWhatItDeletes() {
      var first = new Twins(session -> session.find(Review.class, 1L) != null);
      first.follow(() -> write(session -> session.remove(product(session, 1))));

      var second = new Twins(session -> session.find(Review.class, 2L) != null);
      second.follow(() -> jdbc.update("delete from product where id = 2"));
    }

    @Test
    void aChildThatHasOnlyItsOwnersIdPurgesThatOwner() {
      var notes = new Twins(session -> product(session, 1).notes.size());

      notes.ignore(() -> write(session -> session.persist(note(91, 2))));
      notes.ignore(() -> write(session -> session.find(Note.class, 2L).body = "x"));
      notes.follow(() -> write(session -> session.persist(note(92, 1))));
      notes.follow(() -> write(session -> session.find(Note.class, 91L).productId = 1L));
      notes.follow(() -> write(session -> session.find(Note.class, 91L).body = "hidden"));
      notes.follow(() -> write(session -> session.find(Note.class, 91L).body = "shown"));
      notes.follow(() -> write(session -> session.find(Note.class, 92L).productId = 2L));
      notes.follow(() -> write(session -> session.remove(session.find(Note.class, 1L))));
      notes.follow(() -> factory.inStatelessTransaction(session -> session.update(note(91, 3))));
    }

    @Test
    void aSessionMayHaveItsOwnInspector() {
      List<String> seen = new ArrayList<>();
      StatementInspector inspector = sql -> seen.add(sql) ? sql : null;
      Supplier<Session> open =
          () -> factory.withOptions().statementInspector(inspector).openSession();
      var names =
          shownIn(
              open,
              session ->
                  session.createQuery("select name from Brand order by id", String.class).list());
      assertThat(names.get()).isEqualTo("[Acme, Bolt]");

      try (Session session = open.get()) {
        session.beginTransaction();
        session.createMutationQuery("update Brand set name = 'x'").executeUpdate();
        session.getTransaction().commit();
      }

      assertThat(names.get()).isEqualTo("[x, x]");
      assertThat(seen).hasSize(3);
    }

    @Test
    void aSessionMayBeGivenAConnection() throws SQLException {
      try (Connection connection = DriverManager.getConnection(url)) {
        Supplier<Session> open = () -> factory.withOptions().connection(connection).openSession();
        var names =
            shownIn(
                open,
                session ->
                    session
                        .createQuery("select max(name) from Brand", String.class)
                        .getSingleResult());
        assertThat(names.get()).isEqualTo("Bolt");

        try (Session session = open.get()) {
          session.beginTransaction();
          session.createMutationQuery("update Brand set name = 'x'").executeUpdate();
          session.getTransaction().commit();
          assertThat(names.get()).isEqualTo("x");
        }

        connection.setAutoCommit(false);
        try (StatelessSession session = factory.openStatelessSession(connection)) {
          Brand brand = session.get(Brand.class, 1L);
          brand.name = "y";
          session.update(brand);
          connection.commit();
        }
        assertThat(names.get()).isEqualTo("y");
      }
    }

    @ParameterizedTest
    @ValueSource(
        strings = {
          "from Product where slug = :slug",
          "from Offer where slug = :slug",
          "from Product p join fetch p.brand left join fetch p.reviews where p.slug = :slug"
        })
    void whatIsFoundBySlugKeepsItsHitsWhileOtherProductsAreSaved(String query) {
      List<Shown> pages = new ArrayList<>();
      for (int id = 1; id <= 10; id++) {
        String slug = "p" + id;
        pages.add(
            new Shown(cache, () -> factory.fromSession(session -> page(session, query, slug))));
        assertThat(pages.get(id - 1).get()).isEqualTo("Product " + id + " by Acme, 1");
      }

      for (int read = 0; read < 100; read++) {
        int other = 11 + read / 5;
        if (read % 5 == 0) {
          write(session -> product(session, other).name = "Saved");
        }
        assertThat(pages.get(read % 10).isHit()).isTrue();
      }

      write(session -> product(session, 1).name = "Cot");
      assertThat(pages.get(0).get()).isEqualTo("Cot by Acme, 1");
      jdbc.update("insert into review values (91, 1, 1)");
      assertThat(pages.get(0).get()).isEqualTo("Cot by Acme, 2");
      write(session -> product(session, 1).slug = "cot");
      assertThat(pages.get(0).get()).isEqualTo("none");
      write(session -> product(session, 11).slug = "p1");
      assertThat(pages.get(0).get()).isEqualTo("Saved by Acme, 1");
      assertThat(pages.get(1).isHit()).isTrue();
    }

    private static String page(Session session, String query, String slug) {
      Object found =
          session.createQuery(query, Object.class).setParameter("slug", slug).uniqueResult();
      if (found instanceof Catalog.Offer offer) {
        return offer.name + " by " + offer.brand.getName() + ", " + offer.reviews.size();
      }
      return found instanceof Product product
          ? product.name + " by " + product.brand.getName() + ", " + product.reviews.size()
          : "none";
    }

    @Test
    void aBatchLoadDependsOnItsRowsAlone() {
      jdbc.update("insert into brand (id, name) values (3, 'Core')");
      var brands =
          new Twins(
              session ->
                  List.of(
                          session.getReference(Brand.class, 2L),
                          session.getReference(Brand.class, 3L))
                      .stream()
                      .map(
                          brand ->
                              brand.getName()
                                  + Hibernate.unproxy(brand, Brand.class).products.size())
                      .toList());

      brands.ignore(() -> write(session -> session.find(Brand.class, 1L).name = "x"));
      brands.ignore(() -> write(session -> product(session, 1).name = "x"));
      brands.follow(() -> write(session -> session.find(Brand.class, 3L).name = "x"));
      brands.follow(() -> jdbc.update("update product set brand_id = 3 where id = 1"));
    }

    @Test
    void theApplicationStillPurgesQueriesByTheirType() {
      var count =
          new Shown(
              cache,
              () ->
                  factory.fromSession(
                      session ->
                          session
                              .createQuery("select count(*) from Product", Long.class)
                              .getSingleResult()));
      assertThat(count.isHit()).isFalse();

      write(session -> product(session, 1).name = "x");
      cache.invalidate(Brand.class);
      assertThat(count.isHit()).isTrue();
      cache.invalidate(Product.class);
      assertThat(count.isHit()).isFalse();
      cache.invalidate("product");
      assertThat(count.isHit()).isFalse();
    }

    @Test
    void anyWritePurgesTheTypesOwnTag() {
      var probe = new Probe(cache, () -> {}, "brand");

      write(session -> session.find(Brand.class, 1L).name = "x");
      assertThat(probe.wasPurged()).isTrue();
      jdbc.update("insert into brand (id) values (3)");
      assertThat(probe.wasPurged()).isTrue();
    }

    @Test
    void entitiesThatNothingCachedHasReadLeaveThePurgeLogAlone() {
      Position before = cache.engine().replica().position();

      for (long id = 0; id < 5; id++) {
        var audit = new Audit();
        audit.id = id;
        write(session -> session.persist(audit));
      }

      assertThat(cache.engine().replica().position()).isEqualTo(before);
    }

    private Shown shownIn(Supplier<Session> open, Function<Session, Object> view) {
      return new Shown(
          cache,
          () -> {
            try (Session session = open.get()) {
              return view.apply(session);
            }
          });
    }

    private void write(Consumer<Session> step) {
      factory.inTransaction(step);
    }

    private static Product product(Session session, long id) {
      return session.find(Product.class, id);
    }

    private static Note note(long id, long product) {
      var note = new Note();
      note.id = id;
      note.productId = product;
      return note;
    }

    /**
     * One view, cached twice: from a new session, and from one that holds all of it already, so
     * that no SQL runs. Filling that session gives the uncached result.
     */
    private final class Twins {
      private final Function<Session, Object> view;
      private final Shown loaded;
      private final Shown held;
      private Session filled;
      private String last;

      Twins(Function<Session, Object> view) {
        this.view = view;
        this.loaded = new Shown(cache, () -> factory.fromSession(view));
        this.held = new Shown(cache, () -> view.apply(filled));
        this.last = check();
      }

      void follow(Runnable write) {
        write.run();
        String before = last;
        last = check();
        assertThat(last).isNotEqualTo(before);
      }

      void ignore(Runnable write) {
        write.run();
        assertThat(loaded.isHit()).as("a hit, if it was loaded by SQL").isTrue();
        factory.inSession(
            session -> {
              filled = session;
              assertThat(held.isHit()).as("a hit, if the session held it").isTrue();
            });
      }

      private String check() {
        return factory.fromSession(
            session -> {
              filled = session;
              String uncached = String.valueOf(view.apply(session));
              assertThat(held.get()).as("held by the session").isEqualTo(uncached);
              assertThat(loaded.get()).as("loaded by SQL").isEqualTo(uncached);
              assertThat(held.isHit() && loaded.isHit()).as("hits").isTrue();
              return uncached;
            });
      }
    }
  }
}
