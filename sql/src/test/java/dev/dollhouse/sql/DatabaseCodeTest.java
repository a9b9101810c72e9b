package dev.dollhouse.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.CallableStatement;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.Test;

/**
 * What a database does besides a statement: views, foreign keys, triggers, routines and changes to
 * the schema.
 */
public class DatabaseCodeTest {
  private static final String NOTES = "SELECT COUNT(*) FROM audit";
  private static final String NAMES = "SELECT name FROM author ORDER BY id";

  /** H2's routines and triggers are Java. */
  public static void note(Connection connection) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute("INSERT INTO audit (note) VALUES ('x')");
    }
  }

  public static class Noting implements org.h2.api.Trigger {
    @Override
    public void fire(Connection connection, Object[] before, Object[] after) throws SQLException {
      note(connection);
    }
  }

  @OnEveryServer
  void foreignKeysCarryAChangeOn(Server server) {
    try (var blog = new Blog(server)) {
      blog.cached("SELECT author_id FROM post WHERE id = 1")
          .isKeptBy("UPDATE author SET name = 'Al' WHERE id = 1")
          .isPurgedBy("UPDATE author SET id = 7 WHERE id = 1")
          .isKeptBy("DELETE FROM author WHERE id = 2")
          .isPurgedBy("DELETE FROM author WHERE id = 7");
      blog.cached("SELECT body FROM remark WHERE id = 2")
          .isPurgedBy("DELETE FROM post WHERE slug = 'two'");
    }
  }

  @OnEveryServer
  void aProcedureTouchesWhatItMay(Server server) {
    try (var blog = new Blog(server)) {
      blog.behindItsBack(
          switch (server) {
            case H2 -> "CREATE ALIAS take_note FOR 'dev.dollhouse.sql.DatabaseCodeTest.note'";
            case POSTGRESQL ->
                "CREATE PROCEDURE take_note() LANGUAGE plpgsql AS $$ BEGIN EXECUTE 'INSERT INTO aud' || 'it (note) VALUES (''x'')'; END $$";
            case MARIADB -> "CREATE PROCEDURE take_note() INSERT INTO audit (note) VALUES ('x')";
          });
      Blog.Query notes = blog.cached(NOTES).isPurgedBy("CALL take_note()");
      if (server != Server.POSTGRESQL) {
        blog.jdbc.execute("{call take_note()}", (CallableStatement call) -> call.execute());
        assertThat(notes.isHit()).isFalse();
      }
    }
  }

  @Test
  void aFunctionCountsWithTheTablesInItsBody() {
    for (Server server : List.of(Server.POSTGRESQL, Server.MARIADB)) {
      try (var blog = new Blog(server)) {
        blog.behindItsBack(
            server == Server.POSTGRESQL
                ? "CREATE FUNCTION remarks(p INT) RETURNS BIGINT LANGUAGE sql AS 'SELECT COUNT(*) FROM remark WHERE post_id = p'"
                : "CREATE FUNCTION remarks(p INT) RETURNS INT RETURN (SELECT COUNT(*) FROM remark WHERE post_id = p)",
            server == Server.POSTGRESQL
                ? "CREATE FUNCTION noted() RETURNS INT LANGUAGE sql AS $$ INSERT INTO audit (note) VALUES ('x') RETURNING 1 $$"
                : "CREATE FUNCTION noted() RETURNS INT BEGIN INSERT INTO audit (note) VALUES ('x'); RETURN 1; END");
        blog.cached("SELECT remarks(id) FROM post WHERE id = 1")
            .isKeptBy("SELECT noted()")
            .isPurgedBy("INSERT INTO remark (post_id) VALUES (1)");
        blog.cached(NOTES).isPurgedBy("SELECT noted()");
      }
    }
  }

  @OnEveryServer
  void aTriggerCountsWithWhatItWrites(Server server) {
    try (var blog = new Blog(server)) {
      switch (server) {
        case H2 ->
            blog.behindItsBack(
                "CREATE TRIGGER t AFTER UPDATE ON post FOR EACH ROW CALL 'dev.dollhouse.sql.DatabaseCodeTest$Noting'");
        case POSTGRESQL ->
            blog.behindItsBack(
                "CREATE FUNCTION t() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN NEW.views := OLD.views + 1; INSERT INTO audit (note) VALUES (NEW.slug); RETURN NEW; END $$",
                "CREATE TRIGGER t BEFORE UPDATE ON post FOR EACH ROW EXECUTE FUNCTION t()");
        case MARIADB ->
            blog.behindItsBack(
                "CREATE TRIGGER t BEFORE UPDATE ON post FOR EACH ROW BEGIN SET NEW.views = OLD.views + 1; INSERT INTO audit (note) VALUES (NEW.slug); END");
      }
      String rename = "UPDATE post SET title = ? WHERE id = 1";
      blog.cached(NOTES)
          .isKeptBy("INSERT INTO post (slug) VALUES ('four')")
          .isPurgedBy(rename, "a");
      blog.cached("SELECT id FROM post WHERE views = 2").isPurgedBy(rename, "b");
      if (server != Server.H2) {
        blog.cached("SELECT title FROM post WHERE id = 2").isKeptBy(rename, "c");
      }
    }
  }

  @OnEveryServer
  void aColumnThatTheDatabaseSetsCountsAsSet(Server server) {
    try (var blog = new Blog(server)) {
      blog.behindItsBack(
          "ALTER TABLE post ADD twice INT GENERATED ALWAYS AS (views * 2)"
              + (server == Server.H2 ? "" : " STORED"));
      blog.cached("SELECT id FROM post WHERE twice = 6")
          .isPurgedBy("UPDATE post SET views = 3 WHERE id = 1");
      if (server != Server.POSTGRESQL) {
        blog.write("ALTER TABLE author ADD edited TIMESTAMP NULL ON UPDATE CURRENT_TIMESTAMP");
        blog.cached("SELECT COUNT(edited) FROM author")
            .isPurgedBy("UPDATE author SET name = 'Al' WHERE id = 1");
      }
    }
  }

  @Test
  void postgresPartitionsPoliciesAndViewsLeadToTheirTables() {
    try (var blog = new Blog(Server.POSTGRESQL)) {
      blog.behindItsBack(
          "CREATE TABLE visit (day INT, page TEXT) PARTITION BY RANGE (day)",
          "CREATE TABLE early PARTITION OF visit FOR VALUES FROM (0) TO (10)",
          "CREATE VIEW writer AS SELECT * FROM author",
          "CREATE MATERIALIZED VIEW total AS SELECT COUNT(*) FROM visit",
          "CREATE POLICY known ON audit USING (note IN (SELECT name FROM author))");
      blog.cached("SELECT COUNT(*) FROM visit WHERE day = 1")
          .isPurgedBy("INSERT INTO early VALUES (1, '/')");
      blog.cached("SELECT COUNT(*) FROM early").isPurgedBy("INSERT INTO visit VALUES (2, '/')");
      blog.cached(NAMES).isPurgedBy("UPDATE writer SET name = 'Al' WHERE id = 1");
      blog.cached("SELECT * FROM total").isPurgedBy("REFRESH MATERIALIZED VIEW total");
      blog.cached(NOTES).isPurgedBy("UPDATE author SET name = 'Ann' WHERE id = 1");
      blog.cached("SELECT to_json(p) FROM post p WHERE id = 1")
          .isPurgedBy("UPDATE post SET views = 9 WHERE id = 1");
      blog.cached(NAMES)
          .isKeptBy(
              "WITH added AS (INSERT INTO remark (body) VALUES ('x') RETURNING id) SELECT * FROM added")
          .isPurgedBy(
              "WITH gone AS (DELETE FROM author WHERE id = 2 RETURNING id) SELECT * FROM gone");
      blog.cached("SELECT COUNT(*) FROM remark").isPurgedBy("TRUNCATE post CASCADE");
    }
  }

  @Test
  void mariaDbsOtherDatabasesAreFollowedWhereAStatementNamesThem() {
    try (var blog = new Blog(Server.MARIADB);
        var other = new Blog(Server.MARIADB)) {
      String there = other.jdbc.queryForObject("SELECT DATABASE()", String.class);
      other.behindItsBack("CREATE TABLE only_there (id INT PRIMARY KEY)");
      blog.behindItsBack("CREATE VIEW remote AS SELECT * FROM " + there + ".only_there");
      String insert = "INSERT INTO " + there + ".only_there VALUES (?)";
      blog.cached("SELECT * FROM remote").isPurgedBy(insert, 1);
      blog.cached(NAMES).isKeptBy(insert, 2);
    }
  }

  @OnEveryServer
  void aChangeToTheSchemaIsFollowed(Server server) {
    try (var blog = new Blog(server)) {
      blog.cached("SELECT * FROM author ORDER BY id")
          .isKeptBy(
              "CREATE TABLE bio (author_id INT, FOREIGN KEY (author_id) REFERENCES author (id) ON DELETE CASCADE)")
          .isKeptBy("INSERT INTO bio VALUES (1)")
          .isKeptBy("CREATE TEMPORARY TABLE scratch (id INT)")
          .isKeptBy("INSERT INTO scratch VALUES (1)")
          .isKeptBy("DROP TABLE scratch");
      blog.cached("SELECT * FROM bio").isPurgedBy("DELETE FROM author WHERE id = 1");
      blog.cached("SELECT * FROM audit").isPurgedBy("ALTER TABLE audit ADD more INT");
      blog.cached("SELECT * FROM remark ORDER BY id").isPurgedBy("TRUNCATE TABLE remark");
    }
  }

  @OnEveryServer
  void anotherProgramsChangeToTheSchemaIsNoticed(Server server) {
    try (var blog = new Blog(server)) {
      Blog.Query names = blog.cached(NAMES).isPurgedBy("DELETE FROM author WHERE id = ?", 2);
      blog.behindItsBack("CREATE TABLE bio (author_id INT)", "INSERT INTO bio VALUES (1)");
      Blog.Query bios = blog.cached("SELECT * FROM bio");
      names.isKeptBy("UPDATE bio SET author_id = 1").isKeptBy("DELETE FROM author WHERE id = ?", 9);

      blog.behindItsBack(
          "ALTER TABLE bio ADD FOREIGN KEY (author_id) REFERENCES author (id) ON DELETE CASCADE");
      for (int i = 0; i < 6; i++) {
        blog.now.addAndGet(10_000);
        blog.write(NAMES);
      }
      bios.get();
      bios.isPurgedBy("DELETE FROM author WHERE id = ?", 1);
    }
  }

  @Test
  void aTenantsSearchPathIsNoChangeToTheSchema() throws Exception {
    try (var blog = new Blog(Server.POSTGRESQL)) {
      blog.behindItsBack("CREATE SCHEMA tenant");
      Blog.Query names = blog.cached(NAMES);
      try (Connection connection = blog.watched.getConnection();
          Statement statement = connection.createStatement()) {
        connection.setSchema("tenant");
        for (int i = 0; i < 4; i++) {
          blog.now.addAndGet(10_000);
          statement.execute("SELECT name FROM public.author");
        }
        connection.setSchema("public");
      }
      assertThat(names.isHit()).isTrue();
    }
  }

  @Test
  void aWriteInAWithClauseCountsThoughTheStatementReportsNoRows() {
    try (var blog = new Blog(Server.POSTGRESQL)) {
      blog.cached("SELECT COUNT(*) FROM remark")
          .isPurgedBy(
              "WITH gone AS (DELETE FROM remark WHERE id = ? RETURNING stars) INSERT INTO audit (note) SELECT 'x' FROM gone WHERE stars = 5",
              3);
    }
  }

  @Test
  void h2sCallForTheTimeIsNoProcedure() {
    try (var blog = new Blog(Server.H2)) {
      blog.cached(NAMES).isKeptBy("call current_timestamp()");
    }
  }
}
