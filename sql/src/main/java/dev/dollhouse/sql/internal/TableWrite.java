package dev.dollhouse.sql.internal;

import dev.dollhouse.sql.internal.plan.WritePlan;
import dev.dollhouse.sql.internal.schema.Column;
import dev.dollhouse.sql.internal.schema.Table;
import dev.dollhouse.sql.internal.text.Bindings;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One change that one run of a statement has made to a table. */
public final class TableWrite {
  private final WritePlan plan;
  private final @Nullable Bindings bindings;

  /**
   * Creates a write.
   *
   * @param bindings null if the run's values were not kept
   */
  TableWrite(WritePlan plan, @Nullable Bindings bindings) {
    this.plan = plan;
    this.bindings = bindings;
  }

  /**
   * Returns the table's name in lower case and without its schema, or null if any table may have
   * changed.
   */
  public @Nullable String table() {
    return plan.name();
  }

  public WritePlan.Kind kind() {
    return plan.kind();
  }

  /** Returns the columns that an update sets, in lower case, and null for any other change. */
  public @Nullable Set<String> columns() {
    return plan.columns();
  }

  /** Returns the names of the views that may show the table's rows. */
  public Set<String> views() {
    return plan.views();
  }

  /**
   * Tells whether the change comes from a foreign key, a trigger, a routine or a part of a larger
   * statement.
   */
  public boolean isIndirect() {
    return plan.cause() != WritePlan.Cause.STATEMENT;
  }

  /**
   * Returns the values other than NULL that the rows may have had in a column, or null if they are
   * not known.
   */
  public @Nullable List<Object> before(String column) {
    return withoutNulls(bindings == null ? null : bindings.valuesOf(plan.before().get(column)));
  }

  /** Like {@link #before}, for the values that the rows have after the change. */
  public @Nullable List<Object> after(String name) {
    List<Object> values = bindings == null ? null : bindings.valuesOf(plan.after().get(name));
    Table table = plan.table();
    Column column = table == null ? null : table.columns().get(name);
    return values != null && column != null && values.stream().allMatch(column::stores)
        ? withoutNulls(values)
        : null;
  }

  private static @Nullable List<Object> withoutNulls(@Nullable List<Object> values) {
    if (values != null) {
      values.removeIf(value -> value == Bindings.NULL);
    }
    return values;
  }

  WritePlan plan() {
    return plan;
  }
}
