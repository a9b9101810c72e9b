package dev.dollhouse.benchmarks.page;

import dev.dollhouse.CacheSetup;
import dev.dollhouse.FragmentCache;

/** Names a CDN that takes each purge at once, for timing only what a node does for a request. */
public final class UnusedCdn implements CacheSetup {
  @Override
  public void configure(FragmentCache.Builder builder) {
    builder.cdn(tags -> {});
  }
}
