package dev.dollhouse.demo;

import dev.dollhouse.CacheSetup;
import dev.dollhouse.FragmentCache;

/**
 * The pages that guests get whole. Dollhouse finds this class by itself. An edit purges the pages
 * that showed it, whatever their TTL.
 */
public final class GuestPages implements CacheSetup {
  @Override
  public void configure(FragmentCache.Builder builder) {
    builder.set(
        "dollhouse.pages",
        """
        / 10m
        /categories/* 1h params=page
        /jsp/categories/* 1h params=page
        /products/* 1h params=
        /sign-in 1h params=
        """);
  }
}
