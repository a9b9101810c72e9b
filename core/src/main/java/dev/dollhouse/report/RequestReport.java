package dev.dollhouse.report;

import java.time.Instant;
import java.util.List;

/**
 * The blocks that one request met, the outermost first.
 *
 * @param url its path, or empty for a render outside any web request
 * @param omitted how many blocks are left out, in a request with very many
 * @param statements how many SQL statements it ran on its own thread
 * @param sqlMillis how long they took together, which only the SQL watch measures
 */
public record RequestReport(
    Instant time, String url, List<Node> blocks, int omitted, int statements, double sqlMillis) {

  /**
   * One use of a block, with the blocks inside it.
   *
   * @param model the tag of a loop's item or of a block's only model, or empty
   * @param reason why it was a miss, such as {@code `p.price` changed from 12 to 14}; empty for a
   *     hit
   * @param millis how long a miss took to render; zero for a hit
   */
  public record Node(
      String block, String model, boolean hit, String reason, double millis, List<Node> children) {}
}
