package dev.dollhouse.sql.internal;

import static java.util.Objects.requireNonNullElse;

import dev.dollhouse.sql.internal.plan.Plan;
import dev.dollhouse.sql.internal.text.Bindings;
import dev.dollhouse.sql.internal.text.Token;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The key columns of the rows that the application has taken from one result. */
final class ReturnedRows {
  /** Past this many, the query counts as reading every row that meets its conditions. */
  private static final int MAX_ROWS = 500;

  /** For each output, its position in the result, or zero if that has none. */
  private final int[] positions;

  /** For each output, its value in each row. They become sets only if the tags are asked for. */
  private final List<List<Object>> values = new ArrayList<>();

  private final Map<Integer, Set<Object>> distinct = new ConcurrentHashMap<>(4);
  private int count;
  private volatile boolean ended;
  private volatile boolean incomplete;

  ReturnedRows(List<Plan.Output> outputs, ResultSet result) throws SQLException {
    positions = new int[outputs.size()];
    for (int i = 0; i < positions.length; i++) {
      Plan.Output output = outputs.get(i);
      positions[i] =
          output.position() > 0
              ? output.position()
              : onlyWithLabel(result.getMetaData(), output.label());
      values.add(new ArrayList<>());
    }
  }

  private static int onlyWithLabel(ResultSetMetaData columns, String label) throws SQLException {
    int found = 0;
    for (int position = columns.getColumnCount(); position > 0; position--) {
      if (Token.nameOf(columns.getColumnLabel(position)).equals(label)) {
        if (found > 0) {
          return 0;
        }
        found = position;
      }
    }
    return found;
  }

  /** Notes the keys of the row that a result has just moved to. */
  void add(ResultSet row) {
    incomplete |= ++count > MAX_ROWS;
    try {
      for (int i = 0; i < positions.length && !incomplete; i++) {
        if (positions[i] > 0) {
          values.get(i).add(requireNonNullElse(row.getObject(positions[i]), Bindings.NULL));
        }
      }
    } catch (SQLException | RuntimeException e) {
      incomplete = true;
    }
  }

  /** Notes that the application takes no more rows. */
  void end() {
    ended = true;
  }

  /** Notes that the application may have seen rows that were not added, as after scrolling. */
  void markIncomplete() {
    incomplete = true;
  }

  boolean isComplete() {
    return ended && !incomplete;
  }

  boolean isEmpty() {
    return count == 0;
  }

  /** Returns an output's values, or null if the result does not have it. It must be complete. */
  @Nullable Set<Object> valuesOf(@Nullable Integer output) {
    return output == null || positions[output] == 0
        ? null
        : distinct.computeIfAbsent(output, unused -> new LinkedHashSet<>(values.get(output)));
  }
}
