package dev.dollhouse.scenarios.stores;

import dev.dollhouse.testservers.Database;
import dev.dollhouse.testservers.Redis;

/** A kind of shared store. */
enum Store {
  REDIS,
  POSTGRESQL,
  MARIADB,
  H2;

  /** Returns a value for {@code dollhouse.store} that names a new, empty store. */
  String create(OnStore test) {
    return this == REDIS ? test.own(Redis.start()).url() : database().newDatabase();
  }

  Database database() {
    return switch (this) {
      case POSTGRESQL -> Database.postgres();
      case MARIADB -> Database.mariadb();
      case H2 -> Database.h2();
      case REDIS -> throw new IllegalStateException("Redis is no database");
    };
  }
}
