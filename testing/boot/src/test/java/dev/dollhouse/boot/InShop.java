package dev.dollhouse.boot;

import dev.dollhouse.FragmentCache;
import dev.dollhouse.scenarios.site.Warnings;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInstance;

/**
 * Runs the tests of a class on one shop, whose cache is emptied before each. A warning fails it.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class InShop {
  RunningShop shop;
  FragmentCache cache;

  RunningShop start() {
    return new RunningShop(
        "--dollhouse.pages=/catalog 5m, /products/* 1h, /brands/* 1h, /order 1h, /admin/* 1h");
  }

  @BeforeAll
  final void startShop() {
    Warnings.take();
    shop = start();
    cache = shop.bean(FragmentCache.class);
  }

  @BeforeEach
  final void emptyCache() {
    cache.clear();
    shop.bean(Renders.class).reset();
  }

  @AfterEach
  final void refuseWarnings() {
    Warnings.assertNone();
  }

  @AfterAll
  final void stopShop() {
    shop.close();
  }
}
