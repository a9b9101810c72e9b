package dev.dollhouse.carry;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.Codec;
import dev.dollhouse.FragmentCache;
import dev.dollhouse.ValueCache;
import dev.dollhouse.scenarios.site.FakeClock;
import dev.dollhouse.testservers.Database;
import dev.dollhouse.testservers.Example;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.springframework.cache.caffeine.CaffeineCache;
import org.springframework.cache.caffeine.CaffeineCacheManager;
import org.springframework.ui.ExtendedModelMap;
import org.springframework.ui.Model;

public class CarriedDataTest {
  /** The services that the manual's example calls. A book's reviews are the row before it. */
  public record ManualsServices(Books books) {
    public String find(long id) {
      return books.cachedBySql(id);
    }

    public CompletableFuture<String> findAsync(long id) {
      return books.asyncBySql(id - 1);
    }
  }

  @Nested
  class OnBoot extends CarriedDataSuite {
    @Override
    Library start(boolean enabled, FakeClock time) {
      return Library.onBoot(enabled, time);
    }

    @Test
    void theManualsModelFollowsBothItsReads() {
      Books books = cached.spring().getBean(Books.class);
      books.add(-1, "Emma");
      books.add(-2, "Fine");
      var reads = new ManualsServices(books);
      assertThat(reads.find(-1)).isEqualTo("Emma");
      Consumer<Model> controller =
          Example.in("docs/other-caches.md", "findAsync")
              .java()
              .given("books", reads)
              .given("reviews", reads)
              .given("id", long.class, -1L)
              .taking("model", Model.class);
      var renders = new AtomicInteger();
      ValueCache<String, String> page =
          cached
              .spring()
              .getBean(FragmentCache.class)
              .values("manual", Codec.text(), Duration.ofHours(1))
              .build(
                  key -> {
                    renders.incrementAndGet();
                    var model = new ExtendedModelMap();
                    controller.accept(model);
                    return model.values().toString();
                  });

      assertThat(List.of(page.get(""), page.get(""))).containsOnly("[Emma, Fine]");
      assertThat(renders).hasValue(1);
      books.save(-1, "Ulysses");
      assertThat(page.get("")).isEqualTo("[Ulysses, Fine]");
      books.saveWithoutEvicting(-2, "Long");
      assertThat(page.get("")).isEqualTo("[Ulysses, Long]");
    }

    @Test
    void theCacheManagerAndItsCachesKeepTheirClasses() {
      CaffeineCacheManager manager = cached.spring().getBean(CaffeineCacheManager.class);

      var cache = (CaffeineCache) manager.getCache("own");
      cache.put("key", "value");

      assertThat(manager).isExactlyInstanceOf(CaffeineCacheManager.class);
      assertThat(cache.getName()).isEqualTo("own");
      assertThat(cache.getNativeCache().asMap()).containsEntry("key", "value");
      assertThat(manager.getCache("own")).isSameAs(cache);
    }
  }

  @Nested
  class WithoutBootOnPostgres extends CarriedDataSuite {
    @Override
    Library start(boolean enabled, FakeClock time) throws Exception {
      return Library.withoutBoot(enabled, Database.postgres().newDatabase(), time);
    }
  }

  @Nested
  class WithoutBootOnMariaDb extends CarriedDataSuite {
    @Override
    Library start(boolean enabled, FakeClock time) throws Exception {
      return Library.withoutBoot(enabled, Database.mariadb().newDatabase(), time);
    }
  }
}
