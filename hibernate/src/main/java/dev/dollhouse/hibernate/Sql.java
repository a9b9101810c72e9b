package dev.dollhouse.hibernate;

import com.google.common.base.CharMatcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads what little is needed of a statement, without parsing it. */
final class Sql {
  private static final CharMatcher QUOTES = CharMatcher.anyOf("\"`[]");

  /** Group 1 is one of Hibernate's aliases, after which comes a column and never a table. */
  private static final Pattern NAME =
      Pattern.compile(
          "'[^']*+'|(\\p{L}++\\d++_\\d++\\.)?(\"[^\"]++\"|`[^`]++`|\\[[\\p{L}_][^\\]]*+]|[\\p{L}\\p{N}_$]++)");

  private static final Pattern WRITE =
      Pattern.compile(
          "(?is)(?:\\s++|/\\*.*?\\*/|--[^\\n]*+)*+(?:with\\b.*?[()]\\s*+)?"
              + "(?:insert|update|delete|merge|upsert|truncate|replace\\s++into)\\b");

  private Sql() {}

  /** Returns each name that may be a table's, without its quotes or schema. */
  static Stream<String> namesIn(String sql) {
    return NAME.matcher(sql)
        .results()
        .filter(name -> name.group(1) == null && name.group(2) != null)
        .map(name -> QUOTES.trimFrom(name.group(2)));
  }

  static boolean writes(String sql) {
    return WRITE.matcher(sql).lookingAt();
  }
}
