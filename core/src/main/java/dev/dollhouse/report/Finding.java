package dev.dollhouse.report;

/**
 * A mistake in how something is cached.
 *
 * @param id says which kind, such as {@code unbounded-key}, and never changes
 * @param place the template and line, a page rule, or {@code dollhouse.store}
 * @param block the block's name
 */
public record Finding(String id, String place, String block, String evidence, String fix) {
  /** Returns the line that is logged. */
  @Override
  public String toString() {
    return '[' + id + "] " + place + ": " + evidence + ' ' + fix;
  }
}
