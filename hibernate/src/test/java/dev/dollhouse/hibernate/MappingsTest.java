package dev.dollhouse.hibernate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.FragmentCache;
import jakarta.persistence.CollectionTable;
import jakarta.persistence.Column;
import jakarta.persistence.ElementCollection;
import jakarta.persistence.Embeddable;
import jakarta.persistence.Embedded;
import jakarta.persistence.Entity;
import jakarta.persistence.FetchType;
import jakarta.persistence.Id;
import jakarta.persistence.Inheritance;
import jakarta.persistence.InheritanceType;
import jakarta.persistence.JoinColumn;
import jakarta.persistence.JoinTable;
import jakarta.persistence.ManyToMany;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.MapKey;
import jakarta.persistence.MapsId;
import jakarta.persistence.OneToMany;
import jakarta.persistence.OneToOne;
import jakarta.persistence.OrderColumn;
import jakarta.persistence.SecondaryTable;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.hibernate.Session;
import org.hibernate.SessionFactory;
import org.hibernate.annotations.Any;
import org.hibernate.annotations.AnyDiscriminatorValue;
import org.hibernate.annotations.AnyKeyJavaClass;
import org.hibernate.annotations.JoinFormula;
import org.hibernate.annotations.SQLRestriction;
import org.hibernate.annotations.SoftDelete;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which of two teams a write purges, for the rarer kinds of mapping. */
class MappingsTest {
  private static final FragmentCache CACHE = FragmentCache.builder().build();
  private static final SessionFactory FACTORY =
      Databases.of(
              Arrays.stream(MappingsTest.class.getDeclaredClasses())
                  .filter(type -> type.isAnnotationPresent(Entity.class))
                  .toArray(Class<?>[]::new))
          .buildSessionFactory();

  @Entity(name = "Team")
  @SecondaryTable(name = "team_text")
  public static class Team {
    @Id Long id;

    @Column(unique = true)
    String code;

    @Column(table = "team_text")
    String motto;

    @Embedded Ground ground;

    @OneToOne(mappedBy = "team")
    Crest crest;

    @OneToMany(mappedBy = "team")
    List<Keeper> keepers;

    @OneToMany(mappedBy = "team")
    @MapKey(name = "id")
    Map<Long, Prize> prizes;

    @OneToMany(mappedBy = "team")
    Set<Fan> fans;

    @OneToMany
    @JoinColumn(name = "team_id")
    @OrderColumn(name = "place")
    List<Song> songs;

    @OneToMany(mappedBy = "team")
    Set<Shirt> shirts;

    @ManyToMany
    @SQLRestriction("active")
    Set<Sponsor> sponsors;

    @ManyToOne(fetch = FetchType.LAZY)
    @JoinTable(name = "team_owner")
    Sponsor owner;

    @ManyToOne(fetch = FetchType.LAZY)
    @JoinFormula("(select max(g.id) from Game g where g.home = id)")
    Game lastGame;

    @Any
    @AnyKeyJavaClass(Long.class)
    @AnyDiscriminatorValue(discriminator = "S", entity = Song.class)
    @Column(name = "pin_type")
    @JoinColumn(name = "pin_id")
    Object pinned;
  }

  @Embeddable
  public static class Ground {
    @ElementCollection
    @CollectionTable(name = "gate", joinColumns = @JoinColumn(name = "team_id"))
    Set<String> gates;
  }

  @Entity(name = "Crest")
  public static class Crest {
    @Id Long id;
    @MapsId @OneToOne Team team;
  }

  @Entity(name = "Player")
  @Inheritance(strategy = InheritanceType.JOINED)
  public static class Player {
    @Id Long id;
    @ManyToOne Team team;
  }

  @Entity(name = "Keeper")
  public static class Keeper extends Player {}

  @Entity(name = "Prize")
  @Inheritance(strategy = InheritanceType.TABLE_PER_CLASS)
  public abstract static class Prize {
    @Id Long id;
    @ManyToOne Team team;
  }

  @Entity(name = "Cup")
  public static class Cup extends Prize {}

  @Entity(name = "Fan")
  @SoftDelete
  public static class Fan {
    @Id Long id;
    String name;
    @ManyToOne Team team;
  }

  @Entity(name = "Song")
  public static class Song {
    @Id Long id;
    String name;
  }

  @Entity(name = "Shirt")
  public static class Shirt {
    @Id Long id;

    @ManyToOne
    @JoinColumn(name = "team_code", referencedColumnName = "code")
    Team team;
  }

  @Entity(name = "Sponsor")
  public static class Sponsor {
    @Id Long id;
    String name;
    Boolean active;
  }

  @Entity(name = "Game")
  public static class Game {
    @Id Long id;
    Long home;
  }

  @BeforeAll
  static void fill() {
    EntityPurging.attach(CACHE, FACTORY);
    FACTORY.inTransaction(
        sql(
            "insert into Team (id, code) values (1, 'a'), (2, 'b');"
                + "insert into Fan (id, team_id, deleted) values (1, 1, false);"
                + "insert into Song (id, team_id, place) values (1, 1, 0);"
                + "insert into Sponsor (id) values (1)"));
  }

  @AfterAll
  static void close() {
    FACTORY.close();
    CACHE.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          insert into team_text (id, motto) values (1, 'x')        | 1
          insert into gate (team_id, gates) values (2, 'north')    | 2
          insert into Crest (team_id) values (1)                   | 1
          insert into Player (id, team_id) values (1, 2)           | 2
          insert into Cup (id, team_id) values (1, 1)              | 1
          update Fan set name = 'x' where id = 1                   | ""
          update Fan set deleted = true where team_id = 1          | 1
          update Song set name = 'x'                               | ""
          update Song set place = 1 where team_id = 1              | 1
          insert into Shirt (id, team_code) values (1, 'a')        | 12
          update Sponsor set name = 'x'                            | ""
          update Sponsor set active = true                         | 12
          insert into team_owner (id, owner_id) values (2, 1)      | 2
          insert into Game (id, home) values (1, 2)                | 2
          """)
  void sqlPurgesTheOwnersThatItNames(String sql, String teams) {
    assertThat(purgedBy(sql(sql))).isEqualTo(teams);
  }

  @Test
  void entityWritesPurgeTheirOwnersAlone() {
    assertThat(
            purgedBy(
                session -> {
                  var shirt = new Shirt();
                  shirt.id = 2L;
                  shirt.team = session.find(Team.class, 2L);
                  session.persist(shirt);
                }))
        .isEqualTo("2");
    assertThat(
            purgedBy(
                session -> {
                  var game = new Game();
                  game.id = 2L;
                  game.home = 1L;
                  session.persist(game);
                }))
        .isEqualTo("1");
    assertThat(purgedBy(session -> session.find(Song.class, 1L).name = "y")).isEmpty();
    assertThat(purgedBy(session -> session.find(Sponsor.class, 1L).name = "y")).isEmpty();
    assertThat(purgedBy(session -> session.find(Sponsor.class, 1L).active = false)).isEqualTo("12");
  }

  private static Consumer<Session> sql(String sql) {
    return session -> session.doWork(connection -> connection.createStatement().execute(sql));
  }

  private static String purgedBy(Consumer<Session> write) {
    var first = new Probe(CACHE, () -> {}, "team/1");
    var second = new Probe(CACHE, () -> {}, "team/2");
    FACTORY.inTransaction(write);
    return (first.wasPurged() ? "1" : "") + (second.wasPurged() ? "2" : "");
  }
}
