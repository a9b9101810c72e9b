package dev.dollhouse.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/** One node reads and another, which caches nothing itself, writes. */
class FleetTest {
  private static final String TITLE = "SELECT id, title FROM post WHERE slug = ?";
  private static final String RENAME = "UPDATE post SET title = ? WHERE id = ?";

  private final String store = Server.H2.newDatabase();
  private final Blog database = new Blog(Server.H2);
  private final Blog reader = new Blog(Server.H2, database.url, store);
  private final Blog writer = new Blog(Server.H2, database.url, store);

  @AfterEach
  void stop() {
    Stream.of(reader, writer, database).forEach(Blog::close);
  }

  private void exchange(Blog from, Blog to) {
    assertThat(from.cache.engine().settle() && to.cache.engine().settle()).isTrue();
  }

  @Test
  void aWriterIsExactOnceItHasHeardOfTheReader() {
    Blog.Query title = reader.cached(TITLE, "one");
    exchange(reader, writer);
    writer.write(RENAME, "New", 2);
    writer.write("UPDATE post SET views = views + 1 WHERE id = 1");
    exchange(writer, reader);
    assertThat(title.isHit()).isTrue();
    writer.write(RENAME, "New", 1);
    exchange(writer, reader);
    assertThat(title.isHit()).isFalse();
  }

  @Test
  void aWriterThatHasNotHeardOfTheReaderStillPurgesIt() {
    for (String write :
        List.of("UPDATE post SET title = 'New' WHERE id = 1", "UPDATE author SET name = 'New'")) {
      Blog.Query byline =
          reader.cached(
              "SELECT title, name FROM post p, author a WHERE a.id = author_id AND slug = 'one'");
      writer.write(write);
      exchange(writer, reader);
      assertThat(byline.isHit()).isFalse();
    }
  }

  @Test
  void unreadTablesTakeOnePlaceInTheLog() {
    Blog.Query title = reader.cached(TITLE, "one");
    for (int id = 0; id < 300; id++) {
      writer.write("INSERT INTO audit VALUES (?, 'x')", id);
    }
    exchange(writer, reader);
    assertThat(title.isHit()).isTrue();
    var log = new JdbcTemplate(new DriverManagerDataSource(store));
    assertThat(log.queryForObject("SELECT COUNT(*) FROM dollhouse_purge", Integer.class))
        .isLessThan(20);
  }
}
