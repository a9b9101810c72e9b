package dev.dollhouse.sql.internal;

import dev.dollhouse.internal.purge.Tags;
import dev.dollhouse.sql.internal.plan.ReadPlan;
import dev.dollhouse.sql.internal.schema.Table;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The spelling of the tags by which a write finds the queries that it affects. A tag's {@linkplain
 * Tags parts} are columns: those that a query uses, or that an update sets. Without parts it stands
 * for all columns, as after an insert or a delete.
 *
 * <p>A write purges each of these, for every column {@code k} that queries select rows by:
 *
 * <ul>
 *   <li>{@code sql:post/-k=5}: a row changed that had this value before.
 *   <li>{@code sql:post/+k=5}: a row changed that has this value now.
 *   <li>{@code sql:post/id:k=5}: as the first, from a write that picked its rows by {@code id}. A
 *       query that knows the ids of its rows carries {@code -id=…} for each of them instead. For a
 *       key that rows share, it carries {@code author_id:author_id=…}.
 * </ul>
 *
 * <p>The value is {@code ?} if the write does not know it, so a query carries that tag too. The
 * column is {@code *} for the queries that select by no column. Each query also carries {@code
 * sql:post/}, whose parts tell {@link TagUsage} which columns are read, and which are selected by.
 */
public final class SqlTags {
  /** Every query has it, for a write that may change any table. */
  static final String ANY_QUERY = "sql:/";

  /** Every write purges it, for a query that may read any table. */
  static final String ANY_WRITE = "sql:*/";

  /**
   * Marks a query that saw its own transaction's writes, and is purged unless those are committed.
   */
  static final String UNCOMMITTED = "sql:/uncommitted";

  static final String ALL_COLUMNS = "*";
  static final String UNKNOWN = "?";
  static final String BEFORE = "-";
  static final String AFTER = "+";

  /** Stands for no column at all, since a tag without parts would stand for every one. */
  private static final String NO_COLUMNS = "-";

  private SqlTags() {}

  /** Returns the tags of a read of all rows and columns of a table, whose name is in lower case. */
  public static List<String> ofTable(String name) {
    List<String> tags = new ArrayList<>();
    ReadTags.addAllRows(ReadPlan.ofAllRows(name, null), tags);
    return tags;
  }

  static String table(String name) {
    return "sql:" + Table.tagOf(name) + '/';
  }

  /** Returns the part of a table's tag which says that queries select rows by a column. */
  static String selectedBy(String column) {
    return '=' + column;
  }

  /**
   * Returns what starts a tag from a write that picks its rows by a column, or by none if that is
   * empty.
   */
  static String pickedBy(String column) {
    return column + ':';
  }

  /** Returns columns as parts. Null stands for all. */
  static String parts(@Nullable Collection<String> columns) {
    if (columns == null) {
      return "";
    }
    return columns.isEmpty()
        ? NO_COLUMNS
        : columns.stream().map(Table::tagOf).collect(Collectors.joining(","));
  }

  static String rows(String table, String relation, String column, String value, String parts) {
    return Tags.withParts(table + relation + column + '=' + value, parts);
  }

  /** Returns as many tags as it takes to list all of some parts of a subject. */
  static List<String> listing(String subject, Collection<String> parts) {
    List<String> tags = new ArrayList<>(1);
    var tag = new StringBuilder(subject);
    for (String part : parts) {
      if (tag.length() + part.length() >= Tags.MAX_LENGTH) {
        tags.add(tag.toString());
        tag.setLength(subject.length());
      }
      tag.append(',').append(part);
    }
    tags.add(tag.toString());
    return tags;
  }
}
