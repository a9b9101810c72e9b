package dev.dollhouse.report;

/**
 * A mistake in how something is cached.
 *
 * @param id the kind of mistake, such as {@code unbounded-key}. Ids stay the same from release to
 *     release.
 * @param place the template and line, a page rule, or {@code dollhouse.store}
 * @param block the block's name, or empty if the finding is about no block
 * @param evidence what was seen, with names from the template in backticks
 * @param fix what to change
 */
public record Finding(String id, String place, String block, String evidence, String fix) {
  /** Returns the line that is logged. */
  @Override
  public String toString() {
    return '[' + id + "] " + place + ": " + evidence + ' ' + fix;
  }
}
