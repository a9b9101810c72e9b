package dev.dollhouse.sql.internal.schema;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A table's columns and keys. If several schemas have a table of this name, this is what holds for
 * all of them.
 *
 * @param columns by name, in the table's order
 * @param isUniform whether all those tables have the same columns and unique keys
 * @param uniqueKeys the sets of columns that no two rows share
 * @param foreignKeys the columns that refer to another row
 * @param locators the columns that writes usually pick rows by: those of unique and foreign keys,
 *     the most selective first
 * @param possibleLocators the columns that are locators in at least one of the tables
 * @param referrers the foreign keys that refer to this table, through which a change may cascade
 */
public record Table(
    String name,
    Map<String, Column> columns,
    boolean isUniform,
    Set<Set<String>> uniqueKeys,
    Set<String> foreignKeys,
    List<Column> locators,
    List<Column> possibleLocators,
    Set<Referrer> referrers) {
  private static final CharMatcher UNFIT_FOR_TAGS =
      CharMatcher.forPredicate(c -> !Character.isLetterOrDigit(c));
  private static final int MAX_TAG_LENGTH = 128;

  /** One column of a foreign key, with its rules as {@link DatabaseMetaData} numbers them. */
  public record Referrer(
      @Nullable String catalog,
      String table,
      String column,
      String referenced,
      int onUpdate,
      int onDelete) {}

  /** Returns a table's or column's name as it stands in tags. */
  public static String tagOf(String name) {
    return Ascii.truncate(UNFIT_FOR_TAGS.replaceFrom(name, '_'), MAX_TAG_LENGTH, "");
  }

  public boolean isUnique(Column column) {
    return uniqueKeys.contains(Set.of(column.name()));
  }
}
