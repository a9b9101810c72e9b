package dev.dollhouse.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.testservers.Example;
import java.util.List;
import org.junit.jupiter.api.Test;

class SqlManualTest {
  @Test
  void eachWriteDoesWhatItsCommentSays() {
    List<Line> lines =
        Example.in("docs/sql.md", "SELECT id, title").text().lines().map(Line::of).toList();
    List<Line> writes = lines.subList(1, lines.size());
    assertThat(writes).hasSize(5);

    try (var blog = new Blog(Server.H2)) {
      Blog.Query page = blog.cached(lines.get(0).sql());
      assertThat(page.get()).isEqualTo("[[1, One]]");
      for (Line write : writes) {
        blog.write(write.sql());
        String outcome = page.isHit() ? "kept:" : "purged:";
        assertThat(write.comment()).as(write.sql()).startsWith(outcome);
      }
    }
  }

  private record Line(String sql, String comment) {
    static Line of(String text) {
      String[] halves = text.split("; +-- ", 2);
      return new Line(halves[0], halves[1]);
    }
  }
}
