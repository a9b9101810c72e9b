package dev.dollhouse.demo.catalog;

import java.util.UUID;
import org.h2.Driver;
import org.h2.jdbcx.JdbcConnectionPool;
import org.hibernate.SessionFactory;
import org.hibernate.cfg.AvailableSettings;
import org.hibernate.cfg.Configuration;

/** An H2 database in memory. Every start begins with the same sample data. */
public final class Database implements AutoCloseable {
  private final JdbcConnectionPool pool =
      JdbcConnectionPool.create("jdbc:h2:mem:" + UUID.randomUUID(), "shop", "");
  private final SessionFactory sessions;

  private Database() {
    Configuration configuration =
        new Configuration()
            .addAnnotatedClass(Product.class)
            .addAnnotatedClass(Review.class)
            .setStatementInspector(new SqlCount())
            .setProperty(AvailableSettings.HBM2DDL_AUTO, "create-only")
            .setProperty(AvailableSettings.DEFAULT_BATCH_FETCH_SIZE, Catalog.PAGE_SIZE);
    configuration.getProperties().put(AvailableSettings.JAKARTA_NON_JTA_DATASOURCE, pool);
    sessions = configuration.buildSessionFactory();
  }

  public static Database withSampleData() {
    Database database = new Database();
    database.sessions.inTransaction(SampleData::insert);
    return database;
  }

  /** Opens the catalog for one request. */
  public Catalog open() {
    return new Catalog(sessions.openSession());
  }

  @Override
  public void close() {
    sessions.close();
    pool.dispose();
    // A registered driver would keep the undeployed WAR's class loader alive.
    Driver.unload();
  }
}
