package dev.dollhouse.demo;

import dev.dollhouse.CacheSetup;
import dev.dollhouse.FragmentCache;

/**
 * The pages that guests get whole. Dollhouse finds this class by itself. An edit purges the pages
 * that showed it, whatever their TTL. A new product is on no page yet, so the pages that list
 * products have a tag to purge them by.
 */
public final class GuestPages implements CacheSetup {
  @Override
  public void configure(FragmentCache.Builder builder) {
    builder.set(
        "dollhouse.pages",
        """
        / 10m tags=listings
        /categories/* 1h params=page tags=listings
        /jsp/categories/* 1h params=page tags=listings
        /products/* 1h params=
        /sign-in 1h params=
        """);
  }
}
