package dev.dollhouse.scenarios.reads.shop;

import jakarta.servlet.ServletContext;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.hibernate.Session;
import org.hibernate.SessionFactory;
import org.hibernate.cfg.AvailableSettings;
import org.hibernate.context.spi.CurrentTenantIdentifierResolver;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.jdbc.datasource.lookup.AbstractRoutingDataSource;
import org.springframework.orm.jpa.LocalContainerEntityManagerFactoryBean;
import org.springframework.orm.jpa.persistenceunit.PersistenceManagedTypes;
import org.springframework.orm.jpa.vendor.HibernateJpaVendorAdapter;

/** Hibernate on H2, with a database for each region, and tenants within each. */
@Configuration(proxyBeanMethods = false)
public class Database {
  /** The context attribute that names the databases. Applications with one name share them. */
  public static final String NAME = Database.class.getName();

  private static final List<String> REGIONS = List.of("eu", "us");

  @Bean
  DataSource dataSource(ServletContext context) {
    var routing =
        new AbstractRoutingDataSource() {
          @Override
          protected Object determineCurrentLookupKey() {
            return Ctx.region();
          }
        };
    var targets = new HashMap<Object, Object>();
    for (String region : REGIONS) {
      targets.put(
          region,
          new DriverManagerDataSource(
              "jdbc:h2:mem:" + context.getAttribute(NAME) + region + ";DB_CLOSE_DELAY=-1"));
    }
    routing.setTargetDataSources(targets);
    return routing;
  }

  @Bean
  LocalContainerEntityManagerFactoryBean entityManagerFactory(DataSource dataSource) {
    var factory = new LocalContainerEntityManagerFactoryBean();
    factory.setDataSource(dataSource);
    factory.setJpaVendorAdapter(new HibernateJpaVendorAdapter());
    factory.setManagedTypes(
        PersistenceManagedTypes.of(
            Stream.of(Product.class, Brand.class, Review.class, Member.class, Note.class)
                .map(Class::getName)
                .toArray(String[]::new)));
    factory.setJpaPropertyMap(
        Map.of(
            AvailableSettings.MULTI_TENANT_IDENTIFIER_RESOLVER,
            new Tenants(),
            AvailableSettings.GENERATE_STATISTICS,
            true));
    return factory;
  }

  /** Replaces all rows with the first ones. Only the reviews and notes differ between regions. */
  public static void fill(SessionFactory factory) {
    for (String region : REGIONS) {
      Ctx.in(
          "acme",
          region,
          () -> {
            factory.getSchemaManager().dropMappedObjects(false);
            factory.getSchemaManager().exportMappedObjects(false);
            factory.inTransaction(session -> addProducts(session, region));
          });
      for (String tenant : List.of("acme", "globex")) {
        Ctx.in(
            tenant,
            region,
            () -> factory.inTransaction(s -> s.persist(new Note(tenant + " in " + region))));
      }
    }
  }

  private static void addProducts(Session session, String region) {
    var brand = new Brand(1, "Holm");
    session.persist(brand);
    List<Member> members = Stream.of("ann", "bob", "guest").map(Member::new).toList();
    members.forEach(session::persist);
    long id = 0;
    long reviewId = 0;
    for (String name : List.of("Bed", "Cot", "Desk")) {
      var product = new Product(++id, name, 12, brand);
      session.persist(product);
      for (Member author : members) {
        session.persist(new Review(++reviewId, product, author, author.getName() + "-" + region));
      }
    }
  }

  private static final class Tenants implements CurrentTenantIdentifierResolver<String> {
    @Override
    public String resolveCurrentTenantIdentifier() {
      return Ctx.tenant();
    }

    @Override
    public boolean validateExistingCurrentSessions() {
      return false;
    }
  }
}
