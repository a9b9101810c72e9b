package dev.dollhouse.hibernate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.CacheKeyed;
import dev.dollhouse.FragmentCache;
import dev.dollhouse.testservers.Database;
import jakarta.persistence.Entity;
import jakarta.persistence.FetchType;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.OneToMany;
import jakarta.transaction.Synchronization;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.hibernate.Session;
import org.hibernate.SessionFactory;
import org.hibernate.Version;
import org.hibernate.annotations.Cache;
import org.hibernate.annotations.CacheConcurrencyStrategy;
import org.hibernate.annotations.Formula;
import org.hibernate.annotations.NaturalId;
import org.hibernate.annotations.NaturalIdCache;
import org.hibernate.cfg.Configuration;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** Two nodes with one database and one store, each with its own second-level and query cache. */
class SecondLevelCacheTest {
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

  @Entity(name = "author")
  @Cache(usage = CacheConcurrencyStrategy.READ_WRITE)
  @NaturalIdCache
  public static class Author {
    @Id Long id;

    @NaturalId(mutable = true)
    String name;

    @OneToMany(mappedBy = "author")
    @Cache(usage = CacheConcurrencyStrategy.READ_WRITE)
    List<Post> posts;
  }

  @Entity(name = "post")
  @Cache(usage = CacheConcurrencyStrategy.NONSTRICT_READ_WRITE)
  public static class Post {
    @Id Long id;
    String title;

    @ManyToOne(fetch = FetchType.LAZY)
    Author author;

    @Formula("(select max(t.name) from topic t)")
    String topic;
  }

  @Entity(name = "topic")
  @Cache(usage = CacheConcurrencyStrategy.READ_WRITE)
  public static class Topic implements CacheKeyed {
    @Id Long id;
    String name;

    @Override
    public Object cacheId() {
      return "t" + id;
    }

    @Override
    public Object cacheVersion() {
      return 1;
    }
  }

  private static final class Node implements AutoCloseable {
    final FragmentCache cache;
    final SessionFactory factory;

    Node(String url, String store) {
      cache = FragmentCache.builder().release("1").store(store).build();
      var configuration =
          new Configuration()
              .addAnnotatedClass(Author.class)
              .addAnnotatedClass(Post.class)
              .addAnnotatedClass(Topic.class)
              .setProperty("hibernate.connection.url", url)
              .setProperty("hibernate.generate_statistics", "true")
              .setProperty("hibernate.cache.use_query_cache", "true");
      configuration.getProperties().put("hibernate.cache.region.factory_class", new MapRegions());
      factory = configuration.buildSessionFactory();
      EntityPurging.attach(cache, factory);
    }

    Shown show(Function<Session, Object> view) {
      return new Shown(cache, () -> factory.fromSession(view));
    }

    /** Writes behind the back of Hibernate's caches. */
    void execute(String sql) {
      factory.inTransaction(session -> session.doWork(c -> c.createStatement().execute(sql)));
    }

    long statementsOf(Runnable step) {
      long before = factory.getStatistics().getPrepareStatementCount();
      step.run();
      return factory.getStatistics().getPrepareStatementCount() - before;
    }

    @Override
    public void close() {
      factory.close();
      cache.close();
    }
  }

  @TestInstance(TestInstance.Lifecycle.PER_CLASS)
  abstract static class Cases {
    private final String url;
    private final Node alone;
    private final Node first;
    private final Node second;
    private int shared;

    Cases(Database database) {
      url = database.newDatabase();
      Database.execute(
          url,
          "create table author (id bigint primary key, name varchar(50))",
          "create table post (id bigint primary key, title varchar(50), author_id bigint)",
          "create table topic (id bigint primary key, name varchar(50))");
      String store = Database.h2().newDatabase();
      alone = new Node(url, "memory");
      first = new Node(url, store);
      second = new Node(url, store);
    }

    @BeforeEach
    void fill() {
      Stream.of(
              "delete from author",
              "delete from post",
              "delete from topic",
              "insert into author values (1, 'Ann'), (2, 'Bob')",
              "insert into post values (1, 'Hello', 1), (2, 'Other', 2)",
              "insert into topic values (1, 'Art'), (2, 'Air')")
          .forEach(alone::execute);
      Stream.of(alone, first, second).forEach(node -> node.factory.getCache().evictAllRegions());
      settle();
    }

    @AfterAll
    void close() {
      List.of(alone, first, second).forEach(Node::close);
    }

    @Test
    void aNodesOldCopyReachesNoEntry() {
      assertNodesFollow(
          session -> session.find(Author.class, 1L).name,
          session -> session.find(Author.class, 1L).name = "Amy",
          "Amy");
      assertNodesFollow(
          session -> session.find(Topic.class, 1L).name,
          session -> session.find(Topic.class, 1L).name = "Math",
          "Math");
    }

    @Test
    void norDoesItsOldCollection() {
      assertNodesFollow(
          session -> session.find(Author.class, 1L).posts.size(),
          session -> session.find(Post.class, 2L).author = session.find(Author.class, 1L),
          "2");
    }

    @Test
    void norDoesItsOldNaturalId() {
      assertNodesFollow(
          session -> session.bySimpleNaturalId(Author.class).load("Ann").id,
          session -> {
            session.find(Author.class, 1L).name = "Amy";
            session.flush();
            session.find(Author.class, 2L).name = "Ann";
          },
          "2");
    }

    @Test
    void norDoesItsOldQueryResult() {
      assertNodesFollow(
          Cases::titles, session -> session.find(Post.class, 1L).title = "Hi", "[Hi, Other]");
    }

    /** The first node writes, and the second is the first to render again. */
    private void assertNodesFollow(
        Function<Session, Object> view, Consumer<Session> write, String after) {
      String name = "shared" + ++shared;
      var ofFirst = new Shown(first.cache, name, () -> first.factory.fromSession(view));
      var ofSecond = new Shown(second.cache, name, () -> second.factory.fromSession(view));
      assertThat(ofSecond.get()).isNotEqualTo(after);
      assertThat(second.statementsOf(second.show(view)::get)).as("with copies").isZero();
      settle();

      first.factory.inTransaction(write);
      settle();

      assertThat(ofSecond.get()).isEqualTo(after);
      settle();
      assertThat(ofFirst.get()).isEqualTo(after);
      assertThat(second.statementsOf(second.show(view)::get)).as("with new copies").isZero();
    }

    @Test
    void aRenderBetweenTheCommitAndHibernatesEvictionGetsTheNewRow() {
      Shown title = alone.show(session -> session.find(Post.class, 1L).title);
      assertThat(title.get()).isEqualTo("Hello");

      alone.factory.inTransaction(
          session -> {
            session.find(Post.class, 1L).title = "Hi";
            session.flush();
            // Another request puts the old row back, since the write is not committed.
            alone.factory.inSession(other -> other.find(Post.class, 1L));
            session
                .getTransaction()
                .registerSynchronization(
                    new Synchronization() {
                      @Override
                      public void beforeCompletion() {}

                      @Override
                      public void afterCompletion(int status) {
                        title.get();
                      }
                    });
          });

      assertThat(title.isHit()).isTrue();
      assertThat(title.get()).isEqualTo("Hi");
    }

    @Test
    void aWriteBehindHibernatesBackDropsOnlyItsOwnCopy() {
      Function<Session, Object> names =
          session -> session.find(Author.class, 1L).name + session.find(Author.class, 2L).name;
      Shown shown = alone.show(names);
      assertThat(shown.get()).isEqualTo("AnnBob");

      alone.execute("update author set name = 'Amy' where id = 1");

      assertThat(alone.statementsOf(shown::get)).isOne();
      assertThat(shown.get()).isEqualTo("AmyBob");
    }

    @Test
    void aCopyThatWasWrittenBehindBeforeAnythingWasCachedIsNotUsed() {
      try (var fresh = new Node(url, "memory")) {
        fresh.factory.inSession(session -> session.find(Author.class, 1L));
        fresh.execute("update author set name = 'Amy' where id = 1");

        Shown name = fresh.show(session -> session.find(Author.class, 1L).name);

        assertThat(name.get()).isEqualTo("Amy");
        assertThat(name.isHit()).isTrue();
      }
    }

    @Test
    void aHitInTheQueryCacheHasTheTagsOfItsSql() {
      Function<Session, Object> topic =
          session ->
              session
                  .createQuery("select p.topic from post p where p.id = 1", String.class)
                  .setCacheable(true)
                  .getSingleResult();
      assertThat(alone.factory.fromSession(topic)).isEqualTo("Art");
      Shown shown = alone.show(topic);
      assertThat(alone.statementsOf(shown::get)).isZero();

      alone.factory.inTransaction(session -> session.find(Post.class, 2L).title = "x");
      assertThat(shown.isHit()).isTrue();
      alone.factory.inTransaction(session -> session.find(Topic.class, 1L).name = "Zoo");
      assertThat(shown.get()).isEqualTo("Zoo");
    }

    @Test
    void soHasOneOfThousandsOfEntities() {
      alone.execute(
          IntStream.range(10, 2510)
              .mapToObj(id -> "(" + id + ")")
              .collect(Collectors.joining(", ", "insert into author (id) values ", "")));
      Function<Session, Object> count =
          session ->
              session.createQuery("from author", Author.class).setCacheable(true).list().size();
      assertThat(alone.show(count).get()).isEqualTo("2502");
      Shown shown = alone.show(count);
      assertThat(alone.statementsOf(shown::get)).isZero();

      alone.execute("insert into author (id) values (3)");

      assertThat(shown.get()).isEqualTo("2503");
    }

    @Test
    void aStatelessLoadFollowsItsRow() {
      Supplier<Object> name =
          () -> alone.factory.fromStatelessSession(session -> session.get(Author.class, 1L).name);
      alone.factory.inSession(session -> session.find(Author.class, 1L));
      var shown = new Shown(alone.cache, name);
      if (!Version.getVersionString().startsWith("6.")) {
        assertThat(alone.statementsOf(shown::get)).as("from the second-level cache").isZero();
      }
      assertThat(shown.get()).isEqualTo("Ann");

      alone.factory.inTransaction(session -> session.find(Author.class, 2L).name = "x");
      assertThat(shown.isHit()).isTrue();
      alone.factory.inTransaction(session -> session.find(Author.class, 1L).name = "Amy");
      assertThat(shown.get()).isEqualTo("Amy");
    }

    private static Object titles(Session session) {
      return session
          .createQuery("select title from post order by id", String.class)
          .setCacheable(true)
          .list();
    }

    private void settle() {
      Stream.of(first, second, first)
          .forEach(node -> assertThat(node.cache.engine().settle()).isTrue());
    }
  }
}
