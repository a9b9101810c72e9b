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
 * The format of the tags through which a write finds the queries that it affects. {@link ReadTags}
 * gives a query its tags, {@link WriteTags} gives a write its purges, and an entry is purged when
 * the two have a tag in common.
 *
 * <p>For every column {@code k} that some query selects rows by, a write to {@code post} purges:
 *
 * <ul>
 *   <li>{@code sql:post/-k=5}: a changed row had this value before the write.
 *   <li>{@code sql:post/+k=5}: a changed row has this value after the write.
 *   <li>{@code sql:post/id:k=5}: like the first, and the write picked its rows by {@code id}.
 * </ul>
 *
 * <p>The third form lets a query ignore the rows that it did not return. Take {@code SELECT id,
 * title FROM post WHERE author_id = 5 LIMIT 10}. It carries {@code -id=…} for each returned row,
 * and {@code +author_id=5} for rows that may come to match. It does not need {@code -author_id=5},
 * which would match a write to any of that author's posts. For writes that do not pick rows by id,
 * it carries the third form, as in {@code author_id:author_id=5}.
 *
 * <p>The value is {@code ?} if the write does not know it, so a query carries that tag too. The
 * column is {@code *} for the queries that select by no column.
 *
 * <p>A tag's {@linkplain Tags parts} are columns: those that a query uses, or those that an update
 * sets. A tag without parts stands for all columns, as after an insert or a delete. Each query also
 * carries {@code sql:post/}, whose parts tell {@link TagUsage} which columns are read and which are
 * selected by.
 */
public final class SqlTags {
  /** Every query carries this tag. A write that may change any table purges it. */
  static final String ANY_QUERY = "sql:/";

  /** Every write purges this tag. A query that may read any table carries it. */
  static final String ANY_WRITE = "sql:*/";

  /**
   * The tag of a query that saw its own transaction's writes. It is purged unless those writes were
   * committed.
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
   * Returns the relation, such as {@code id:}, for a write that picks its rows by a column. The
   * column is empty if the write picks by none.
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

  /**
   * Returns tags that list all the given parts of a subject. There are several if one would be too
   * long.
   */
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
