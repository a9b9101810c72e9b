package dev.dollhouse.carry;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.scenarios.site.FakeClock;
import dev.dollhouse.testservers.Database;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.springframework.cache.caffeine.CaffeineCache;
import org.springframework.cache.caffeine.CaffeineCacheManager;

class CarriedDataTest {
  @Nested
  class OnBoot extends CarriedDataSuite {
    @Override
    Library start(boolean enabled, FakeClock time) {
      return Library.onBoot(enabled, time);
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
  @EnabledIfSystemProperty(named = "boot.line", matches = "3")
  class WithoutBootOnMariaDb extends CarriedDataSuite {
    @Override
    Library start(boolean enabled, FakeClock time) throws Exception {
      return Library.withoutBoot(enabled, Database.mariadb().newDatabase(), time);
    }
  }
}
