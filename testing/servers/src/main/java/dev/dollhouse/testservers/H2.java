package dev.dollhouse.testservers;

/** H2 in this JVM's memory. */
final class H2 extends Database {
  @Override
  void create(String database) {
    execute(url(database, OWNER), "SET DB_CLOSE_DELAY -1");
  }

  @Override
  String url(String database, String user) {
    return "jdbc:h2:mem:%s;USER=%s;PASSWORD=%s".formatted(database, user, PASSWORD);
  }

  @Override
  String[] restrictedUser(String user) {
    return new String[] {
      "CREATE USER %s PASSWORD '%s'".formatted(user, PASSWORD),
      "GRANT SELECT, INSERT, UPDATE, DELETE ON SCHEMA PUBLIC TO " + user
    };
  }

  @Override
  ServerProcess process() {
    throw new UnsupportedOperationException("H2 runs inside this JVM");
  }
}
