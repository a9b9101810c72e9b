package dev.dollhouse.hibernate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.Codec;
import dev.dollhouse.FragmentCache;
import dev.dollhouse.ValueCache;
import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import org.hibernate.Session;
import org.hibernate.SessionFactory;
import org.hibernate.annotations.Filter;
import org.hibernate.annotations.FilterDef;
import org.hibernate.annotations.ParamDef;
import org.hibernate.annotations.TenantId;
import org.hibernate.cfg.Configuration;
import org.hibernate.context.spi.CurrentTenantIdentifierResolver;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The tenant is in a plain field here, so Dollhouse can learn it only through Hibernate. */
class TenancyTest {
  private static String tenant;
  private static int minStars;

  private final FragmentCache cache = FragmentCache.builder().release("1").build();
  private SessionFactory factory;
  private Session session;
  private int loads;

  private final ValueCache<String, String> notes =
      cache
          .values("notes", Codec.text(), Duration.ofHours(1))
          .shared()
          .build(
              key -> {
                loads++;
                return session != null ? query(session) : factory.fromSession(TenancyTest::query);
              });

  @Entity(name = "Note")
  @FilterDef(
      name = "byAuthor",
      defaultCondition = "author in (:authors)",
      parameters = @ParamDef(name = "authors", type = String.class))
  @FilterDef(
      name = "good",
      autoEnabled = true,
      defaultCondition = "stars >= :least",
      parameters = @ParamDef(name = "least", type = Integer.class, resolver = MinStars.class))
  @Filter(name = "byAuthor")
  @Filter(name = "good")
  public static class Note {
    @Id @GeneratedValue Long id;
    @TenantId String tenant;
    String author;
    int stars;
  }

  public static class MinStars implements Supplier<Integer> {
    @Override
    public Integer get() {
      return minStars;
    }
  }

  public static class Tenants implements CurrentTenantIdentifierResolver<String> {
    @Override
    public String resolveCurrentTenantIdentifier() {
      return tenant;
    }

    @Override
    public boolean validateExistingCurrentSessions() {
      return false;
    }
  }

  @BeforeEach
  void open() {
    minStars = 0;
    Configuration configuration = Databases.of(Note.class);
    configuration.getProperties().put("hibernate.tenant_identifier_resolver", new Tenants());
    factory = configuration.buildSessionFactory();
    add("globex", "gus", 3);
    add("acme", "ann", 5);
    add("acme", "bob", 1);
  }

  @AfterEach
  void close() {
    factory.close();
    cache.close();
  }

  @Test
  void eachTenantHasItsOwnValueWithOrWithoutASession() {
    assertThat(notes.get("")).isEqualTo("ann bob");
    tenant = "globex";
    assertThat(notes.get("")).isEqualTo("gus");
    assertThat(in(factory.openSession())).isEqualTo("gus");
    tenant = "acme";
    assertThat(notes.get("")).isEqualTo("ann bob");
    assertThat(loads).isEqualTo(2);
  }

  @Test
  void aSessionMayBeOpenedForAnotherTenant() {
    assertThat(notes.get("")).isEqualTo("ann bob");
    assertThat(in(factory.withOptions().tenantIdentifier((Object) "globex").openSession()))
        .isEqualTo("gus");
    assertThat(notes.get("")).isEqualTo("ann bob");
    assertThat(loads).isEqualTo(2);
  }

  @Test
  void aFilterCountsWithItsParameters() {
    for (String author : List.of("ann", "bob", "ann")) {
      Session filtered = factory.openSession();
      filtered.enableFilter("byAuthor").setParameterList("authors", List.of(author));
      assertThat(in(filtered)).isEqualTo(author);
    }
    assertThat(notes.get("")).isEqualTo("ann bob");
    assertThat(loads).isEqualTo(3);
  }

  @Test
  void aFilterThatIsAlwaysOnCountsWithWhatItsResolverGives() {
    assertThat(notes.get("")).isEqualTo("ann bob");
    minStars = 4;
    assertThat(notes.get("")).isEqualTo("ann");

    Session unfiltered = factory.openSession();
    unfiltered.disableFilter("good");
    assertThat(in(unfiltered)).isEqualTo("ann bob");
  }

  @Test
  void thereIsNoTenancyOnceTheFactoryIsClosed() {
    assertThat(cache.engine().environment().tenancy(null))
        .hasToString("{filter good=[{least=0}], tenant=[acme]}");
    factory.close();
    assertThat(cache.engine().environment().tenancy(null)).isNull();
  }

  private String in(Session open) {
    try (open) {
      session = open;
      return notes.get("");
    } finally {
      session = null;
    }
  }

  private void add(String owner, String author, int stars) {
    tenant = owner;
    var note = new Note();
    note.author = author;
    note.stars = stars;
    factory.inTransaction(each -> each.persist(note));
  }

  private static String query(Session session) {
    return String.join(
        " ", session.createQuery("select author from Note order by 1", String.class).list());
  }
}
