package dev.dollhouse.carry;

import dev.dollhouse.scenarios.site.FakeClock;
import dev.dollhouse.testservers.Database;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

class CarriedDataTest {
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
