package dev.dollhouse.hibernate;

import com.google.common.base.CharMatcher;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * SQL that is part of a mapping, such as a formula or a restriction. It may hold Hibernate's
 * placeholders, so it is searched and not parsed. Finding too much only costs hits.
 */
final class SqlFragment {
  private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}_$]+");
  private static final Pattern QUOTED = Pattern.compile("[\"`\\[]([^\"`\\]]+)[\"`\\]]");
  private static final Pattern ALL_COLUMNS = Pattern.compile("(?<!count ?\\( ?)\\*");

  /** A query of one table, whose condition only joins simple terms with "and". */
  private static final Pattern SIMPLE_QUERY =
      Pattern.compile(
          "(?!.*\\b(?:or|xor|case|between|union|select.*\\bselect|from.*\\bfrom)\\b)"
              + ".*\\bfrom (?:\\w+\\.)?(?<table>\\w+)(?: as)?(?: (?<alias>\\w+))? where (?<terms>.*)");

  private final String text;
  private final Set<String> names;

  SqlFragment(String sql) {
    this.text = sql.toLowerCase(Locale.ROOT).replaceAll("\\s+", " ");
    this.names =
        Stream.concat(
                WORD.matcher(text).results().map(MatchResult::group),
                QUOTED.matcher(text).results().map(quoted -> quoted.group(1)))
            .collect(Collectors.toSet());
  }

  Set<String> names() {
    return names;
  }

  /** Returns the names that may be those of tables that it reads. */
  Set<String> tables() {
    return names.contains("from") ? names : Set.of();
  }

  /** Returns the names that may be those of columns that it reads, or null if it may read any. */
  @Nullable Set<String> columns() {
    return ALL_COLUMNS.matcher(text).find() || names.contains("natural") ? null : names;
  }

  /** Names the table of a subquery, and the column in which its rows hold their owner's id. */
  record Correlation(String table, String column) {}

  /** Finds the {@code r.product_id = id} that limits a formula to the rows of its own entity. */
  @Nullable Correlation correlation(String idColumn) {
    Matcher query = SIMPLE_QUERY.matcher(text);
    if (!query.matches()) {
      return null;
    }
    String table = query.group("table");
    String row = Objects.requireNonNullElse(query.group("alias"), table) + "\\.(\\w+)";
    String id = "(?:\\{alias}\\.)?" + Pattern.quote(idColumn);
    Matcher term =
        Pattern.compile(
                "(?:^| and )(?:%s ?= ?%s|%s ?= ?%s)(?= and | order by | ?\\)| ?$)"
                    .formatted(row, id, id, row))
            .matcher(query.group("terms"));
    return term.find() && isOutsideBrackets(query.group("terms").substring(0, term.start()))
        ? new Correlation(table, Objects.requireNonNullElse(term.group(1), term.group(2)))
        : null;
  }

  private static boolean isOutsideBrackets(String before) {
    return CharMatcher.is('(').countIn(before) == CharMatcher.is(')').countIn(before);
  }
}
