package dev.dollhouse.sql.internal.plan;

import com.google.common.base.Splitter;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Rewrites common SQL that the parser does not know into SQL that touches the same rows. */
final class Spellings {
  /** H2's way to get rows back from a write. */
  private static final Pattern RETURNING_WRITE =
      Pattern.compile("(?is)select\\b[^()]*\\bfrom (?:final|new|old) table ?\\((.*)\\)[^(),]*");

  /** H2's upsert. */
  private static final Pattern MERGE_BY_KEY =
      Pattern.compile(
          "(?is) ?merge (?<table>into [^()]+\\((?<columns>[^()]+)\\)) ?key ?\\((?<key>[^()]+)\\) ?(?<rows>values.*)");

  private static final Pattern SHARE_LOCK = Pattern.compile("(?i) lock in share mode\\b");

  private static final Splitter NAMES = Splitter.on(',').trimResults();

  private Spellings() {}

  /**
   * Returns the SQL to parse for a statement's shape. A shape has no comments or string contents,
   * so patterns can match it safely.
   */
  static String forParser(String shape) {
    Matcher returning = RETURNING_WRITE.matcher(shape);
    String sql = returning.matches() ? returning.group(1) : shape;
    Matcher merge = MERGE_BY_KEY.matcher(sql);
    return merge.matches() ? asUpsert(merge) : SHARE_LOCK.matcher(sql).replaceAll("");
  }

  /**
   * Rewrites H2's MERGE as an upsert. The upsert sets the key too, since the new key's text may
   * differ in case from the row's.
   */
  private static String asUpsert(Matcher merge) {
    String updates =
        NAMES
            .splitToStream(merge.group("columns"))
            .map(column -> column + " = excluded." + column)
            .collect(Collectors.joining(", "));
    return "insert %s %s on conflict (%s) do update set %s"
        .formatted(merge.group("table"), merge.group("rows"), merge.group("key"), updates);
  }
}
