package dev.dollhouse.hibernate;

import java.util.Arrays;
import java.util.Map;
import java.util.UUID;
import org.hibernate.cfg.Configuration;

/** Settings for H2 databases in memory. */
final class Databases {
  private Databases() {}

  /** Returns the settings of a new database, which lasts as long as its factory. */
  static Map<String, Object> settings() {
    return Map.of(
        "hibernate.connection.url", "jdbc:h2:mem:" + UUID.randomUUID(),
        "hibernate.hbm2ddl.auto", "create-only",
        "hibernate.hbm2ddl.create_namespaces", "true",
        "hibernate.generate_statistics", "true");
  }

  static Configuration of(Class<?>... entities) {
    var configuration = new Configuration();
    configuration.getProperties().putAll(settings());
    Arrays.stream(entities).forEach(configuration::addAnnotatedClass);
    return configuration;
  }
}
