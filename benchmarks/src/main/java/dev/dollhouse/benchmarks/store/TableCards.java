package dev.dollhouse.benchmarks.store;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the cards in a table. One thread reads them with one SELECT, on a connection that stays
 * open.
 */
final class TableCards extends RemoteCards {
  private final Connection connection;

  TableCards(String url) {
    try {
      connection = DriverManager.getConnection(url);
      try (Statement create = connection.createStatement()) {
        create.execute("CREATE TABLE card (id VARCHAR(64) PRIMARY KEY, html TEXT NOT NULL)");
      }
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  List<@Nullable String> read(String[] keys) {
    Map<String, String> found = new HashMap<>(2 * keys.length);
    String sql = "SELECT id, html FROM card WHERE id IN (?" + ",?".repeat(keys.length - 1) + ")";
    try (PreparedStatement select = connection.prepareStatement(sql)) {
      for (int i = 0; i < keys.length; i++) {
        select.setString(i + 1, keys[i]);
      }
      try (ResultSet rows = select.executeQuery()) {
        while (rows.next()) {
          found.put(rows.getString(1), rows.getString(2));
        }
      }
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
    List<@Nullable String> cards = new ArrayList<>(keys.length);
    for (String key : keys) {
      cards.add(found.get(key));
    }
    return cards;
  }

  @Override
  void write(String key, String card) {
    try (PreparedStatement insert = connection.prepareStatement("INSERT INTO card VALUES (?, ?)")) {
      insert.setString(1, key);
      insert.setString(2, card);
      insert.executeUpdate();
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public void close() {
    try {
      connection.close();
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }
}
