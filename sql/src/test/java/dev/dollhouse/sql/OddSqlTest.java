package dev.dollhouse.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.sql.internal.text.SqlText;
import dev.dollhouse.sql.internal.text.Syntax;
import dev.dollhouse.testservers.Fuzz;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.JdbcTemplate;

/** SQL as people type it, and as no parser expects it. */
class OddSqlTest {
  private static final String TITLE = "SELECT title FROM post WHERE id = ?";

  @OnEveryServer
  void commentsCaseAndLineEndsChangeNothing(Server server) {
    try (var blog = new Blog(server)) {
      blog.cached(
              "/* delete from post? */ select\r\n\tTITLE -- it's the title?\n from post where ID=?;",
              1)
          .isKeptBy("-- update post\r\n update post set Title='it''s ?' /* id = 1 */ where id=?", 2)
          .isPurgedBy("\n\n  Update post\r\nSet title = '-- x' Where (post.id = ?)", 1);
    }
  }

  @Test
  void eachDatabasesOwnQuotesAndCommentsAreRead() {
    try (var blog = new Blog(Server.MARIADB)) {
      blog.cached(TITLE, 1)
          .isKeptBy("UPDATE post SET title = 'a\\' WHERE id = 1' # it's\n WHERE id = 2")
          .isPurgedBy("UPDATE post SET title = \"x\" WHERE id = 2 /*!50000 OR id = 1 */");
      blog.write("SET sql_mode = 'NO_BACKSLASH_ESCAPES'");
      blog.cached("SELECT '\\', title FROM post WHERE id = 1")
          .isPurgedBy("UPDATE post SET title = 'y'");
    }
    try (var blog = new Blog(Server.POSTGRESQL)) {
      blog.cached(TITLE, 1)
          .isKeptBy("UPDATE post SET title = $x$' WHERE id = 1$x$ WHERE id = 2")
          .isKeptBy("UPDATE post SET title = E'\\'' /* /* */ WHERE id = 1 */ WHERE id = 2")
          .isPurgedBy("UPDATE post SET title = '\\' WHERE '{}'::jsonb ?? 'a' OR id = ?", 1);
    }
  }

  @OnEveryServer
  void aStatementThatIsTooDeepToParseCountsWithTheTablesThatItNames(Server server) {
    String one = "(".repeat(20) + "1" + ")".repeat(20);
    try (var blog = new Blog(server)) {
      blog.cached("SELECT title FROM post WHERE id = " + one)
          .isKeptBy("UPDATE audit SET note = 'x' WHERE id = " + one)
          .isPurgedBy("UPDATE post SET title = 'x' WHERE id = " + one);
    }
  }

  @Test
  void statementsThatDifferInTheirValuesAloneHaveOneShape() {
    assertThat(
            Stream.of(
                    "INSERT INTO t VALUES (1, 'a', now())",
                    "INSERT INTO t VALUES (22, 'b', now()), (3, 'it''s', NOW())",
                    "SELECT a FROM t WHERE b IN (?) AND c = 5",
                    "SELECT a FROM t WHERE b IN (?, ?, ?) AND c = 6")
                .map(sql -> SqlText.split(sql, Syntax.STANDARD).get(0).shape().replace(" ", ""))
                .distinct())
        .containsExactly("INSERTINTOtVALUES(0,'1',now())", "SELECTaFROMtWHEREbIN(?0)ANDc=1");
  }

  @Test
  void damagedSqlGetsTheDatabasesOwnAnswer() {
    try (var blog = new Blog(Server.H2);
        var twin = new Blog(Server.H2)) {
      Blog.Query posts =
          blog.cached(
              "SELECT p.*, a.name FROM post p LEFT JOIN author a ON a.id = p.author_id WHERE p.id < 3 ORDER BY p.id");
      int accepted = 0;
      for (String sql :
          Fuzz.damaged(
              1500,
              "UPDATE post SET views = views + 1, title = 'x' WHERE id IN (1, 2) AND slug <> 'y'",
              "UPDATE author SET name = RIGHT(name || 'z', 3) WHERE id = 1",
              "SELECT \"TITLE\", (SELECT 1) FROM public.post p /* x */ WHERE p.id = 1")) {
        String answer = answerTo(sql, blog.jdbc);
        assertThat(answer).as(sql).isEqualTo(answerTo(sql, new JdbcTemplate(twin.pool)));
        accepted += answer.isEmpty() ? 1 : 0;
        posts.isHit();
      }
      assertThat(accepted).isGreaterThan(300);
    }
  }

  private static String answerTo(String sql, JdbcTemplate jdbc) {
    try {
      jdbc.execute(sql);
      return "";
    } catch (DataAccessException e) {
      return e.getMostSpecificCause().getClass().getName();
    }
  }
}
