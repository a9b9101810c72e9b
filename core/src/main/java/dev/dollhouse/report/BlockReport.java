package dev.dollhouse.report;

import java.util.List;
import java.util.Map;

/**
 * What one block or page rule has done on this node.
 *
 * @param place the template and line, or the page rule
 * @param hitRatio from zero to one
 * @param millisSaved an estimate: its hits times its usual render, less their lookups
 * @param keys how many different keys it has stored or, in {@code prod}, about how many it has
 *     looked up
 * @param parts what its keys are made of; empty in {@code prod}
 * @param growth how the number of keys rose
 * @param ttlMillis how long its latest entry is kept
 * @param bytes roughly what its entries take in this process. A purged entry counts until it is
 *     replaced or expires.
 * @param projectedBytes what its entries would take after one {@code ttl} if new keys kept coming
 *     at their present rate. It equals {@code bytes} unless the block has an {@code unbounded-key}
 *     or {@code key-product} finding.
 * @param missReasons how many misses had each reason, such as {@code new-key} or {@code expired}
 */
public record BlockReport(
    String name,
    String place,
    long hits,
    long misses,
    double hitRatio,
    double millisSaved,
    long keys,
    List<Part> parts,
    List<Point> growth,
    long ttlMillis,
    long bytes,
    long projectedBytes,
    Map<String, Long> missReasons) {
  /**
   * One part of the block's keys: something that it declares, or a read such as {@code p.price}.
   *
   * @param distinct how many values it has had, or at least that many if {@code capped}
   * @param examples a few of them; never a header, a session value, a thread-local, a call's
   *     result, or the visitor's name or cookies
   */
  public record Part(String name, int distinct, boolean capped, List<String> examples) {}

  /**
   * How many keys the block had after a number of requests. In {@code prod}, {@code requests}
   * counts lookups.
   */
  public record Point(long requests, long keys) {}
}
