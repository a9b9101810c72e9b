package dev.dollhouse.scenarios.pages;

import dev.dollhouse.scenarios.site.Warnings;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;

/** How guest pages behave in any container. A warning that a test did not take fails it. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class PageSuite
    implements AccessScenarios,
        CookieScenarios,
        FilterScenarios,
        HttpScenarios,
        FormScenarios,
        FreshnessScenarios,
        GuestScenarios,
        PageKeyScenarios,
        RefusalScenarios,
        ReplyScenarios,
        StreamScenarios,
        ViewScenarios {
  private Shop shop;

  @Override
  public final Shop shop() {
    return shop;
  }

  @BeforeAll
  final void open() throws Exception {
    Warnings.take();
    shop = new Shop(container());
  }

  @AfterEach
  final void refuseOtherWarnings() {
    Warnings.assertNone();
  }

  @AfterAll
  final void close() throws Exception {
    shop.application.close();
  }
}
