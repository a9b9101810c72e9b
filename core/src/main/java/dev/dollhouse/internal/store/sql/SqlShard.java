package dev.dollhouse.internal.store.sql;

import com.google.common.collect.Iterables;
import dev.dollhouse.internal.store.StoreKeys;
import dev.dollhouse.spi.Shard;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Function;

/**
 * Walks {@code dollhouse_entry} in the order of its ids, for the audit. The ids are hashes, so the
 * first rows are a fair sample. The id of the 10,000th row also gives an estimate of the table's
 * size, without a scan.
 */
record SqlShard(Tables tables) implements Shard {
  private static final int MAX_COUNTED = 10_000;

  private record Row(String id, String namespace, String block, long bytes) {
    String key() {
      return new StoreKeys(namespace).of(block, id);
    }
  }

  @Override
  public long size() {
    return tables.runOnExisting(
        session -> {
          List<String> last =
              session.query(
                  "SELECT id FROM dollhouse_entry ORDER BY id LIMIT 1 OFFSET " + MAX_COUNTED,
                  row -> row.getString(1));
          return last.isEmpty()
              ? session.number("SELECT COUNT(*) FROM dollhouse_entry")
              : MAX_COUNTED * (1L << 32) / (1 + Long.parseLong(last.get(0), 0, 8, 16));
        });
  }

  @Override
  public Page<Usage> measure(String cursor, int keys) {
    List<Row> rows = tables.runOnExisting(session -> after(session, cursor, keys));
    return pageOf(rows, keys, rows, row -> new Usage(row.key(), row.bytes, true, null));
  }

  /**
   * Walks the whole table a page at a time. The block's column has no index, so a {@code WHERE} on
   * it would scan the table in one statement.
   */
  @Override
  public Page<String> delete(String prefix, String cursor, int keys) {
    return tables.runOnExisting(
        session -> {
          List<Row> rows = after(session, cursor, keys);
          List<Row> matching = rows.stream().filter(row -> row.key().startsWith(prefix)).toList();
          if (!matching.isEmpty()) {
            session.atomically(
                locked ->
                    locked.batch(
                        "DELETE FROM dollhouse_entry WHERE id = ?",
                        matching.stream().map(row -> new Object[] {row.id}).toList()));
          }
          return pageOf(rows, keys, matching, Row::key);
        });
  }

  private static List<Row> after(Session session, String id, int limit) throws SQLException {
    return session.query(
        "SELECT id, namespace, block, bytes FROM dollhouse_entry WHERE id > ? ORDER BY id LIMIT "
            + limit,
        row -> new Row(row.getString(1), row.getString(2), row.getString(3), row.getLong(4)),
        id);
  }

  private static <T> Page<T> pageOf(
      List<Row> read, int limit, List<Row> chosen, Function<Row, T> item) {
    return new Page<>(
        chosen.stream().map(item).toList(),
        read.size() < limit ? null : Iterables.getLast(read).id);
  }
}
