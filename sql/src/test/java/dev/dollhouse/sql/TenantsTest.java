package dev.dollhouse.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.Codec;
import dev.dollhouse.ValueCache;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;

class TenantsTest {
  private static final ThreadLocal<Integer> TENANT = new ThreadLocal<>();

  @AfterEach
  void leave() {
    TENANT.remove();
  }

  @OnEveryServer
  void aLoaderThatTakesItsTenantFromAThreadLocalGivesEachTheirOwn(Server server) {
    try (var blog = new Blog(server)) {
      Supplier<String> name =
          () ->
              blog.jdbc.queryForObject(
                  "SELECT name FROM author WHERE id = ?", String.class, TENANT.get());
      var loads = new AtomicInteger();
      ValueCache<String, String> names =
          blog.cache
              .values("names", Codec.text(), Duration.ofHours(1))
              .build(
                  key -> {
                    loads.incrementAndGet();
                    return name.get();
                  });
      for (String first : List.of("Ann", "Amy")) {
        for (int tenant : List.of(1, 2, 1, 2)) {
          TENANT.set(tenant);
          assertThat(names.get("")).isEqualTo(name.get()).isEqualTo(tenant == 1 ? first : "Bob");
        }
        blog.write("UPDATE author SET name = 'Amy' WHERE id = 1");
      }
      assertThat(loads).hasValue(3);
    }
  }
}
