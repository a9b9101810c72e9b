package dev.dollhouse.hibernate;

import dev.dollhouse.sql.internal.TableWrite;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A rule that links a table to an entity type: when a row changes, an entity of the type changes
 * too. For example, a row of {@code review} changes the {@code Product} that its {@code product_id}
 * names.
 *
 * @param idColumn the column with the id of that entity, or null if no single column has it
 * @param columns the columns whose update changes the entity, or null for all
 * @param isOwnRow whether the row is the entity itself, so that nothing can have shown a newly
 *     inserted one
 * @param reportedBy the class of the entities or collections whose Hibernate events report such a
 *     change, or null if only the SQL shows it
 */
record Dependent(
    Class<?> type,
    @Nullable String idColumn,
    @Nullable Set<String> columns,
    boolean isOwnRow,
    @Nullable Class<?> reportedBy) {

  /** Returns the ids of the entities that a write changes, as the SQL has them, or null for all. */
  @Nullable List<Object> idsChangedBy(TableWrite write) {
    Set<String> set = write.columns();
    if (columns != null && set != null && Collections.disjoint(columns, set)) {
      return List.of();
    }
    List<Object> before = idColumn == null ? null : write.before(idColumn);
    List<Object> after = idColumn == null ? null : write.after(idColumn);
    return switch (write.kind()) {
      case INSERT -> after == null && isOwnRow ? List.of() : after;
      case DELETE -> before;
      default ->
          set != null && idColumn != null && !set.contains(idColumn) ? before : both(before, after);
    };
  }

  private static @Nullable List<Object> both(
      @Nullable List<Object> before, @Nullable List<Object> after) {
    if (before == null || after == null) {
      return null;
    }
    List<Object> ids = new ArrayList<>(before);
    ids.addAll(after);
    return ids;
  }
}
