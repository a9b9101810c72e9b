package dev.dollhouse.benchmarks.page;

/** A way to serve the catalogue page without rendering it. */
public enum PageContestant {
  /** Both of Dollhouse's initializers, with one page rule and no other setting. */
  DOLLHOUSE,
  /** The same with {@code cdn} on the rule. The purges go nowhere. */
  FOR_CDN,

  /** Dollhouse sends its hits plain, and Tomcat compresses each. */
  CONTAINER_GZIP,

  /** No cache and no filter. A servlet writes bytes that it has ready, plain and compressed. */
  FLOOR,

  /** OSCache's {@code CacheFilter}. It cannot compress, so Tomcat does that for each reply. */
  OSCACHE,

  /** Ehcache's {@code SimplePageCachingFilter}. Its settings are in {@code ehcache.xml}. */
  EHCACHE;

  /** The others cannot cache a page that has a token. */
  boolean isDollhouse() {
    return this == DOLLHOUSE || this == FOR_CDN || this == CONTAINER_GZIP;
  }
}
