package dev.dollhouse.report;

import com.google.common.base.CharMatcher;
import com.google.common.base.Joiner;
import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import dev.dollhouse.internal.finding.FindingKind;
import java.util.ArrayList;
import java.util.List;

/**
 * What this node has seen since it started. Outside dev mode it has no requests, and only the
 * findings that can be drawn from counts.
 *
 * @param dev whether {@code dollhouse.mode} is {@code dev}
 * @param findings the most serious first
 * @param blocks the largest projected memory first
 * @param requests the latest first
 */
public record Report(
    boolean dev, List<Finding> findings, List<BlockReport> blocks, List<RequestReport> requests) {
  /**
   * Fails a test on any finding that has not been accepted. An {@code eager-query} is advice and no
   * mistake, so it never fails one.
   *
   * @param accepted each an id, or an id and then a block's name or place, as in {@code
   *     "same-content footer"}
   * @throws AssertionError with each such finding, or if dev mode is off and so nothing was checked
   * @throws IllegalArgumentException if an accepted id is unknown
   */
  public void assertNoFindings(String... accepted) {
    List<Finding> open = new ArrayList<>(findings);
    open.removeIf(finding -> finding.id().equals(FindingKind.EAGER_QUERY.id()));
    for (String text : accepted) {
      List<String> words =
          Splitter.on(CharMatcher.whitespace())
              .omitEmptyStrings()
              .trimResults()
              .limit(2)
              .splitToList(text);
      String id = FindingKind.named(Iterables.getFirst(words, "")).id();
      open.removeIf(
          finding ->
              finding.id().equals(id)
                  && (words.size() == 1
                      || words.get(1).equalsIgnoreCase(finding.block())
                      || words.get(1).equalsIgnoreCase(finding.place())));
    }
    if (!dev) {
      throw new AssertionError(
          "Dollhouse has checked nothing, because it is not in dev mode. Set dollhouse.mode=dev in tests.");
    } else if (!open.isEmpty()) {
      throw new AssertionError(
          "Dollhouse has findings. Fix each, or accept it by its id and block:\n"
              + Joiner.on('\n').join(open));
    }
  }
}
