package com.example.libraries;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.testservers.Database;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.transaction.support.TransactionTemplate;

/** Each library's reads and writes through the starter, with no purge code. */
class LibrariesTest {
  @TestInstance(TestInstance.Lifecycle.PER_CLASS)
  abstract static class OnOneDatabase {
    private ConfigurableApplicationContext spring;
    private String site;

    abstract Database server();

    @BeforeAll
    void start() {
      String url = server().newDatabase();
      spring =
          new SpringApplicationBuilder(Shop.class)
              .properties(
                  "dollhouse.pages=/page/* 1h",
                  "spring.datasource.url=" + url,
                  "spring.datasource.username=shop",
                  "spring.datasource.password=" + Database.PASSWORD)
              .run(
                  url.startsWith("jdbc:mariadb:")
                      ? new String[] {"--spring.flyway.placeholders.identity=auto_increment"}
                      : new String[0]);
      site = "http://127.0.0.1:" + spring.getEnvironment().getProperty("local.server.port");
    }

    @AfterAll
    void stop() {
      spring.close();
    }

    @BeforeEach
    void stock() {
      JdbcTemplate sql = spring.getBean(JdbcTemplate.class);
      sql.update("delete from product");
      sql.update(
          "insert into product (slug, name) values ('tea', 'Tea'), ('jam', 'Jam'), ('oil', 'Oil')");
    }

    static Stream<String> libraries() {
      return Stream.of("jdbc", "jooq", "mybatis", "mybatis-batch", "spring-data");
    }

    @ParameterizedTest
    @MethodSource("libraries")
    void blocksAndPagesShowEachWrite(String library) throws IOException {
      Products products = spring.getBean(library, Products.class);
      assertShows(library, Map.of("tea", "Tea", "rye", "", "all", "Tea Jam Oil"));
      products.rename("tea", "Chai");
      assertShows(library, Map.of("tea", "Chai", "rye", "", "all", "Chai Jam Oil"));
      products.add("rye", "Rye");
      assertShows(library, Map.of("tea", "Chai", "rye", "Rye", "all", "Chai Jam Oil Rye"));
      products.renameAll(List.of("tea", "rye"), "Gone");
      assertShows(library, Map.of("tea", "Gone", "rye", "Gone", "all", "Gone Jam Oil Gone"));
      products.delete("tea");
      assertShows(library, Map.of("tea", "", "rye", "Gone", "all", "Jam Oil Gone"));

      int before = loads();
      spring
          .getBean(TransactionTemplate.class)
          .executeWithoutResult(
              status -> {
                products.rename("rye", "Undone");
                assertThat(products.find("rye").orElseThrow().name()).isEqualTo("Undone");
                status.setRollbackOnly();
              });
      assertShows(library, Map.of("rye", "Gone", "all", "Jam Oil Gone"));
      assertThat(loads()).as("loads after a rollback").isEqualTo(before);
    }

    @ParameterizedTest
    @MethodSource("libraries")
    void aPageFoundBySlugKeepsItsHitsWhileOtherRowsChange(String library) throws IOException {
      Products products = spring.getBean(library, Products.class);
      assertShows(library, Map.of("tea", "Tea"));
      int before = loads();
      List<Runnable> writes =
          List.of(
              () -> products.rename("jam", "Jelly"),
              () -> products.add("rye", "Rye"),
              () -> products.renameAll(List.of("jam", "oil"), "Gone"),
              () -> products.delete("oil"));
      for (int i = 0; i < writes.size(); i++) {
        writes.get(i).run();
        assertShows(library, Map.of("tea", "Tea"));
        assertThat(loads()).as("loads after write %d", i).isEqualTo(before);
      }
    }

    /** Checks each slug in a block and as a page, and that asking again is a hit. */
    private void assertShows(String library, Map<String, String> namesBySlug) throws IOException {
      for (Map.Entry<String, String> expected : namesBySlug.entrySet()) {
        for (String kind : List.of("/block/", "/page/")) {
          String path = kind + library + '/' + expected.getKey();
          String html = "<p>" + expected.getValue() + "</p>";
          assertThat(get(path)).as(path).isEqualTo(html);
          int before = loads();
          assertThat(get(path)).as(path).isEqualTo(html);
          assertThat(loads()).as("loads for a second %s", path).isEqualTo(before);
        }
      }
    }

    private int loads() {
      return spring.getBean(ShopController.class).loads.get();
    }

    private String get(String path) throws IOException {
      try (InputStream page = URI.create(site + path).toURL().openStream()) {
        return new String(page.readAllBytes(), UTF_8).strip();
      }
    }
  }

  @Nested
  class OnH2 extends OnOneDatabase {
    @Override
    Database server() {
      return Database.h2();
    }
  }

  @Nested
  class OnPostgres extends OnOneDatabase {
    @Override
    Database server() {
      return Database.postgres();
    }
  }

  @Nested
  class OnMariaDb extends OnOneDatabase {
    @Override
    Database server() {
      return Database.mariadb();
    }
  }
}
