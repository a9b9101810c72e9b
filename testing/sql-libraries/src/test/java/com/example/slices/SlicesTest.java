package com.example.slices;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.Codec;
import dev.dollhouse.FragmentCache;
import dev.dollhouse.ValueCache;
import java.time.Duration;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.autoconfigure.jdbc.AutoConfigureTestDatabase;
import org.springframework.boot.test.autoconfigure.jdbc.JdbcTest;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.context.ApplicationContext;
import org.springframework.jdbc.core.JdbcTemplate;

/** Boot's test annotations that replace the application's data source. */
class SlicesTest {
  private static final String COUNT = "select count(*) from product";
  private static final String ADD = "insert into product (slug, name) values ('tea', 'Tea')";

  @Nested
  @JdbcTest
  class Jdbc {
    @Test
    void hasItsDatabaseAndNoCache(
        @Autowired JdbcTemplate sql, @Autowired ApplicationContext spring) {
      sql.update(ADD);
      assertThat(sql.queryForObject(COUNT, String.class)).isEqualTo("1");
      assertThat(spring.getBeanNamesForType(FragmentCache.class)).isEmpty();
    }
  }

  @Nested
  @SpringBootTest
  @AutoConfigureTestDatabase
  class Whole {
    @Test
    void watchesTheTestDatabaseThatFlywayHasFilled(
        @Autowired JdbcTemplate sql, @Autowired FragmentCache cache) {
      ValueCache<String, String> count =
          cache
              .values("count", Codec.text(), Duration.ofHours(1))
              .build(unused -> sql.queryForObject(COUNT, String.class));
      assertThat(count.get("")).isEqualTo("0");
      sql.update(ADD);
      assertThat(count.get("")).isEqualTo("1");
    }
  }
}
