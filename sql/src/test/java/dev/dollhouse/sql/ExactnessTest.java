package dev.dollhouse.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.Codec;
import dev.dollhouse.ValueCache;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class ExactnessTest {
  private static final String SET_TITLE = "UPDATE post SET title = ? WHERE id = ?";

  @OnEveryServer
  void anUpdatePurgesOnlyTheQueriesThatUseItsColumns(Server server) {
    try (var blog = new Blog(server)) {
      blog.cached("SELECT id, title FROM post ORDER BY id")
          .isKeptBy("UPDATE post SET views = views + 1 WHERE id = ?", 1)
          .isKeptBy("UPDATE post SET views = 0")
          .isPurgedBy(SET_TITLE, "New", 1);
      blog.cached("SELECT COUNT(*) FROM post")
          .isKeptBy(SET_TITLE, "Newer", 1)
          .isPurgedBy("INSERT INTO post (slug) VALUES ('four')");
      blog.cached("SELECT id FROM post ORDER BY views DESC, id LIMIT 1")
          .isKeptBy(SET_TITLE, "Newest", 1)
          .isPurgedBy("UPDATE post SET views = views + 1 WHERE id = ?", 2);
      blog.cached("SELECT * FROM byline ORDER BY id")
          .isKeptBy("UPDATE post SET views = views + 1 WHERE id = ?", 1)
          .isPurgedBy("UPDATE author SET name = 'Al' WHERE id = 1");
    }
  }

  @OnEveryServer
  void aQueryByColumnIsPurgedByItsOwnRowsAlone(Server server) {
    try (var blog = new Blog(server)) {
      blog.cached("SELECT * FROM post WHERE slug = ?", "one")
          .isKeptBy(SET_TITLE, "New", 2)
          .isKeptBy("UPDATE post SET title = 'x' WHERE slug = 'two'")
          .isKeptBy(
              "UPDATE post SET slug = ?, title = ?, views = ?, author_id = ? WHERE id = ?",
              "2",
              "t",
              1,
              1,
              2)
          .isKeptBy("UPDATE post SET views = 7 WHERE author_id = 2")
          .isKeptBy("UPDATE post SET views = 8 WHERE id = 2 AND author_id = 1")
          .isPurgedBy("UPDATE post SET views = 9 WHERE author_id = 1")
          .isKeptBy("INSERT INTO post (slug) VALUES (?)", "four")
          .isKeptBy("DELETE FROM post WHERE id IN (?, ?)", 2, 3)
          .isPurgedBy(SET_TITLE, "New", 1)
          .isPurgedBy("UPDATE post SET title = 'y' WHERE slug = 'one'")
          .isPurgedBy("UPDATE post SET views = 5 WHERE title LIKE 'y%'")
          .isPurgedBy("UPDATE post SET slug = 'uno' WHERE id = 1")
          .isKeptBy("INSERT INTO post (slug) VALUES ('five'), ('six')")
          .isKeptBy(SET_TITLE, "Newer", 1)
          .isPurgedBy("INSERT INTO post (slug) VALUES ('seven'), ('one')");
      blog.cached("SELECT title FROM post WHERE id = ?", 1)
          .isKeptBy("INSERT INTO post (slug) VALUES ('eight')")
          .isKeptBy(SET_TITLE, "x", 1000)
          .isPurgedBy(SET_TITLE, "x", 1);
    }
  }

  @OnEveryServer
  void aListByForeignKeyIsPurgedByTheRowsThatJoinOrLeaveIt(Server server) {
    try (var blog = new Blog(server)) {
      Blog.Query count = blog.cached("SELECT COUNT(*) FROM remark WHERE post_id = ?", 1);
      blog.cached("SELECT id, body FROM remark WHERE post_id = ? AND stars > 2 ORDER BY id", 1)
          .isKeptBy("INSERT INTO remark (post_id, body, stars) VALUES (?, ?, ?)", 2, "Hi", 5)
          .isKeptBy("UPDATE remark SET body = ? WHERE id = ?", "Edited", 2);
      assertThat(count.isHit()).isTrue();
      blog.cached("SELECT id, body FROM remark WHERE post_id = ? AND stars > 2 ORDER BY id", 1)
          .isKeptBy("DELETE FROM remark WHERE id = ?", 2)
          .isKeptBy("DELETE FROM post WHERE id = ?", 3)
          .isPurgedBy("UPDATE remark SET post_id = ? WHERE id = ?", 1, 3)
          .isPurgedBy("DELETE FROM post WHERE id = ?", 1);
    }
  }

  @OnEveryServer
  void aJoinIsPurgedByTheRowsThatItJoined(Server server) {
    try (var blog = new Blog(server)) {
      for (String join : List.of("JOIN", "LEFT JOIN")) {
        blog.cached(
                "SELECT p.id, p.title, a.id, a.name, r.id, r.body FROM post p "
                    + join
                    + " author a ON a.id = p.author_id LEFT JOIN remark r ON p.id = r.post_id WHERE p.slug = ? ORDER BY r.id",
                "one")
            .isKeptBy(SET_TITLE, join, 2)
            .isKeptBy("UPDATE author SET name = ? WHERE id = ?", join, 2)
            .isKeptBy("INSERT INTO author (id, name) VALUES (?, 'Cy')", join.length())
            .isKeptBy("INSERT INTO remark (post_id) VALUES (2)")
            .isPurgedBy("UPDATE author SET name = ? WHERE id = ?", join, 1)
            .isPurgedBy("INSERT INTO remark (post_id) VALUES (1)");
      }
      blog.cached(
              "SELECT p.id, (SELECT COUNT(*) FROM remark r WHERE r.post_id = p.id) FROM post p ORDER BY p.id LIMIT 1")
          .isKeptBy("INSERT INTO remark (post_id) VALUES (2)")
          .isKeptBy(SET_TITLE, "x", 3)
          .isPurgedBy("INSERT INTO remark (post_id) VALUES (1)");
    }
  }

  @OnEveryServer
  void aLeftJoinThatFoundNoRowIsPurgedWhenOneComes(Server server) {
    try (var blog = new Blog(server)) {
      blog.cached(
              "SELECT r.id, a.id FROM remark r LEFT JOIN author a ON a.id = r.stars ORDER BY r.id")
          .isPurgedBy("INSERT INTO author VALUES (5, 'Eve')");
    }
  }

  @OnEveryServer
  void otherSpellingsOfAQueryAreAsExact(Server server) {
    try (var blog = new Blog(server)) {
      int edits = 0;
      for (String rest :
          List.of(
              "post WHERE (id, slug) = (1, 'one')",
              "post JOIN remark USING (id) WHERE remark.id = 1",
              "remark LEFT JOIN post USING (id) WHERE remark.id = 1",
              server == Server.MARIADB
                  ? "post WHERE id = 1 LOCK IN SHARE MODE"
                  : "post WHERE id = 1 AND slug LIKE '%' || 'n' || '%'")) {
        blog.cached("SELECT title FROM " + rest)
            .isKeptBy(SET_TITLE, "Edit " + ++edits, 2)
            .isPurgedBy(SET_TITLE, "Edit " + edits, 1);
      }
      if (server == Server.MARIADB) {
        blog.cached("SELECT title FROM post WHERE id = 1 AND views = 0 || slug = 'two' ORDER BY id")
            .isPurgedBy(SET_TITLE, "New", 2);
      }
    }
  }

  @OnEveryServer
  void aKeyThatStartsWithTheTenantTellsRowsApart(Server server) {
    String edit = "UPDATE page SET body = ? WHERE tenant_id = ? AND id = ?";
    try (var blog = new Blog(server)) {
      blog.behindItsBack(
          "CREATE TABLE page (tenant_id INT, id INT, slug VARCHAR(9), body VARCHAR(9), PRIMARY KEY (tenant_id, id))",
          "INSERT INTO page VALUES (7, 1, 'home', ''), (7, 2, 'about', '')");
      for (String which : List.of("id = 1", "slug = 'home'")) {
        blog.cached("SELECT id, body FROM page WHERE tenant_id = 7 AND " + which)
            .isKeptBy(edit, "b" + which.length(), 7, 2)
            .isPurgedBy(edit, "b" + which.length(), 7, 1);
      }
    }
  }

  @OnEveryServer
  void anUpsertPurgesTheRowThatItMeets(Server server) {
    String upsert =
        switch (server) {
          case H2 -> "MERGE INTO author (id, name) KEY (id) VALUES (?, ?)";
          case POSTGRESQL ->
              "INSERT INTO author (id, name) VALUES (?, ?) ON CONFLICT (id) DO UPDATE SET name = excluded.name";
          case MARIADB ->
              "INSERT INTO author (id, name) VALUES (?, ?) ON DUPLICATE KEY UPDATE name = VALUES(name)";
        };
    try (var blog = new Blog(server)) {
      blog.cached("SELECT name FROM author WHERE id = 1")
          .isPurgedBy(upsert, 1, "Al")
          .isKeptBy(upsert, 2, "Bo");
      blog.cached("SELECT note FROM audit").isKeptBy(upsert, 9, "Ida");
    }
  }

  @Test
  void aMergeOnH2MayChangeTheCaseOfItsKey() {
    try (var blog = new Blog(Server.H2)) {
      blog.behindItsBack(
          "CREATE TABLE tag (id INT PRIMARY KEY, name VARCHAR_IGNORECASE(9) UNIQUE, uses INT)",
          "INSERT INTO tag VALUES (1, 'java', 1)");
      blog.cached("SELECT name FROM tag WHERE id = 1")
          .isPurgedBy("MERGE INTO tag (name, uses) KEY (name) VALUES (?, ?)", "Java", 2);
    }
  }

  @OnEveryServer
  void aWriteThatChangesNoRowPurgesNothing(Server server) {
    try (var blog = new Blog(server)) {
      blog.cached("SELECT * FROM post ORDER BY id")
          .isKeptBy("DELETE FROM post WHERE views > ?", 100);
    }
  }

  @Test
  void h2sWayToGetRowsBackFromAWriteIsExact() {
    String insert = "SELECT id FROM FINAL TABLE (INSERT INTO post (slug) VALUES ('%s')) post";
    try (var blog = new Blog(Server.H2)) {
      blog.cached("SELECT * FROM post WHERE slug = 'five'")
          .isKeptBy(insert.formatted("four"))
          .isPurgedBy(insert.formatted("five"));
    }
  }

  @Test
  void valuesThatMariaDbTakesForEqualMeet() {
    try (var blog = new Blog(Server.MARIADB)) {
      for (Object spelling : List.of("ONE", "one  ", "öné", 0)) {
        blog.cached("SELECT title FROM post WHERE slug = ? ORDER BY id", spelling)
            .isPurgedBy("UPDATE post SET title = ? WHERE slug = 'one'", "t" + spelling);
      }
      blog.cached("SELECT title FROM post WHERE id = ?", "1abc").isPurgedBy(SET_TITLE, "New", 1);
      blog.cached("SELECT COUNT(*) FROM post WHERE id = 4")
          .isPurgedBy("INSERT INTO post (id) VALUES (0)");
    }
  }

  @Test
  void postgresIsExactAboutAnyTextAndAboutArrays() {
    try (var blog = new Blog(Server.POSTGRESQL)) {
      blog.cached("SELECT * FROM post WHERE slug = ?", "привет")
          .isKeptBy("INSERT INTO post (slug) VALUES (?)", "пока")
          .isPurgedBy("INSERT INTO post (slug) VALUES (?)", "привет");
      blog.cached("SELECT COUNT(title) FROM post WHERE id = ANY (?)", (Object) new int[] {1, 2})
          .isKeptBy(SET_TITLE, "x", 3)
          .isPurgedBy(SET_TITLE, null, 2);
    }
  }

  @OnEveryServer
  void writesThatNothingCachedHasReadLeaveTheLogAlone(Server server) {
    try (var blog = new Blog(server)) {
      blog.cached("SELECT id, title FROM post ORDER BY id");
      long position = blog.logPosition();
      for (int i = 0; i < 20; i++) {
        blog.write("INSERT INTO audit (note) VALUES (?)", "n" + i);
        blog.write("UPDATE post SET views = views + 1 WHERE id = " + (i % 3 + 1));
      }
      assertThat(blog.logPosition()).isEqualTo(position);
      blog.cached("SELECT COUNT(*) FROM audit")
          .isPurgedBy("INSERT INTO audit (note) VALUES ('read now')");
    }
  }

  @Test
  void aWriteDuringTheFirstReadOfItsTableIsNotLost() {
    try (var blog = new Blog(Server.H2)) {
      var writes = new AtomicInteger();
      ValueCache<String, String> count =
          blog.cache
              .values("count", Codec.text(), Duration.ofHours(1))
              .build(
                  key -> {
                    String before =
                        blog.jdbc.queryForObject("SELECT COUNT(*) FROM audit", String.class);
                    if (writes.getAndIncrement() == 0) {
                      CompletableFuture.runAsync(
                              () -> blog.write("INSERT INTO audit (note) VALUES ('x')"))
                          .join();
                    }
                    return before;
                  });
      assertThat(List.of(count.get(""), count.get(""), count.get("")))
          .containsExactly("0", "1", "1");
      assertThat(writes).hasValue(2);
    }
  }

  @Test
  void springSessionsOwnLookupGivesNoTags() {
    try (var blog = new Blog(Server.H2)) {
      blog.behindItsBack(
          "CREATE TABLE SPRING_SESSION (PRIMARY_ID INT, SESSION_ID INT, LAST_ACCESS_TIME INT)",
          "CREATE TABLE SPRING_SESSION_ATTRIBUTES (SESSION_PRIMARY_ID INT, ATTRIBUTE_BYTES INT)");
      String lookup =
          """
          SELECT S.PRIMARY_ID, S.SESSION_ID, S.LAST_ACCESS_TIME, SA.ATTRIBUTE_BYTES FROM SPRING_SESSION S
          LEFT JOIN SPRING_SESSION_ATTRIBUTES SA ON S.PRIMARY_ID = SA.SESSION_PRIMARY_ID
          WHERE S.SESSION_ID = ?
          """;
      String touch = "UPDATE SPRING_SESSION SET LAST_ACCESS_TIME = 5";
      blog.cached(lookup, 1).isKeptBy(touch);
      blog.cached("SELECT MAX(LAST_ACCESS_TIME) FROM SPRING_SESSION").isPurgedBy(touch);
    }
  }

  @Test
  void aTableCanBePurgedByItsTag() {
    try (var blog = new Blog(Server.H2)) {
      Blog.Query post = blog.cached("SELECT title FROM post WHERE id = 1");
      Blog.Query author = blog.cached("SELECT name FROM author WHERE id = 1");
      blog.behindItsBack("UPDATE post SET title = 'Imported'");
      blog.cache.invalidate("sql:POST/");
      assertThat(List.of(post.isHit(), author.isHit())).containsExactly(false, true);
    }
  }
}
