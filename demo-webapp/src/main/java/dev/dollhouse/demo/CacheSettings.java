package dev.dollhouse.demo;

import dev.dollhouse.CacheSetup;
import dev.dollhouse.FragmentCache;

/** The shop's settings for Dollhouse, which finds this class by itself. */
public final class CacheSettings implements CacheSetup {
  @Override
  public void configure(FragmentCache.Builder builder) {
    // Guests get these pages whole. An edit purges the pages that showed it, whatever their TTL.
    builder.set(
        "dollhouse.pages",
        """
        / 10m
        /categories/* 1h params=page
        /jsp/categories/* 1h params=page
        /products/* 1h params=
        /sign-in 1h params=
        """);
    // The examples of mistakes put this in a guest's session. It signs nobody in.
    builder.set("dollhouse.guest.session-attributes", "firstName");
    // A thread-local is part of the keys, unless it is listed here. This one only counts.
    builder.set("dollhouse.shared-thread-locals", "SqlCount");
  }
}
