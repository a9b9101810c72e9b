package dev.dollhouse.spring;

import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.dollhouse.testservers.Database;
import io.micrometer.core.instrument.MeterRegistry;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.sql.Connection;
import javax.sql.DataSource;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;

/** The pools that Boot makes, with their properties, meters and health check. */
class BootPoolsTest {
  @EnableAutoConfiguration
  static class Application {
    /** Boot leaves out the gauges that have no value when it starts. */
    @Bean
    DataSourcesTest.Migration migration(DataSource source) {
      return new DataSourcesTest.Migration(source);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "com.zaxxer.hikari.HikariDataSource, hikari.maximum-pool-size",
    "org.apache.tomcat.jdbc.pool.DataSource, tomcat.max-active",
    "org.apache.commons.dbcp2.BasicDataSource, dbcp2.max-total"
  })
  void aWatchedPoolKeepsAllThatBootGivesIt(Class<? extends DataSource> type, String maximum)
      throws Exception {
    try (ConfigurableApplicationContext spring =
        new SpringApplicationBuilder(Application.class)
            .properties(
                "dollhouse.release=1",
                "management.endpoint.health.show-details=always",
                "spring.datasource.url=" + DataSourcesTest.newDatabase(),
                "spring.datasource.username=shop",
                "spring.datasource.password=" + Database.PASSWORD,
                "spring.datasource.type=" + type.getName(),
                "spring.datasource." + maximum + "=7")
            .run()) {
      DataSource pool = spring.getBean(type);
      new DataSourcesTest.Banner(spring, pool).assertWatched();
      MeterRegistry meters = spring.getBean(MeterRegistry.class);
      try (Connection one = pool.getConnection();
          Connection two = pool.getConnection()) {
        assertThat(meters.get("jdbc.connections.active").gauge().value()).isEqualTo(2);
        assertThat(meters.get("jdbc.connections.max").gauge().value()).isEqualTo(7);
        assertThat(meters.get("jdbc.connections.idle").gauge().value()).isBetween(0.0, 7.0);
        if (pool instanceof HikariDataSource) {
          assertThat(meters.get("hikaricp.connections.max").gauge().value()).isEqualTo(7);
          assertThat(meters.get("hikaricp.connections.acquire").timer().count()).isGreaterThan(2);
        }
      }
      URI health =
          URI.create(
              "http://127.0.0.1:"
                  + spring.getEnvironment().getProperty("local.server.port")
                  + "/actuator/health/db");
      assertThat(
              HttpClient.newHttpClient()
                  .send(HttpRequest.newBuilder(health).build(), BodyHandlers.ofString())
                  .body())
          .contains("\"status\":\"UP\"", "\"database\":\"H2\"");
    }
  }
}
