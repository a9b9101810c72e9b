package dev.dollhouse.benchmarks.sql;

import com.zaxxer.hikari.HikariDataSource;
import dev.dollhouse.testservers.Database;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.sql.DataSource;

/** A DAO in plain JDBC, which borrows a connection for each call. */
public record Posts(DataSource source) {
  public static final int AUTHOR = 1;

  /** Fills a new database with one author's posts, numbered from 1, and returns a pool for it. */
  public static HikariDataSource createTable(String url, int rows) {
    Database.execute(
        url,
        "CREATE TABLE post (id INT PRIMARY KEY, author_id INT, title VARCHAR(80), likes INT)",
        IntStream.rangeClosed(1, rows)
            .mapToObj(id -> "(%d, %d, 'Post %d', 0)".formatted(id, AUTHOR, id))
            .collect(Collectors.joining(", ", "INSERT INTO post VALUES ", "")));
    var pool = new HikariDataSource();
    pool.setJdbcUrl(url);
    pool.setMaximumPoolSize(2);
    return pool;
  }

  public List<Post> by(int author) {
    try (Connection connection = source.getConnection();
        PreparedStatement query =
            connection.prepareStatement(
                "SELECT id, title, likes FROM post WHERE author_id = ? ORDER BY id")) {
      query.setInt(1, author);
      List<Post> posts = new ArrayList<>();
      try (ResultSet rows = query.executeQuery()) {
        while (rows.next()) {
          posts.add(new Post(rows.getInt(1), rows.getString(2), rows.getInt(3)));
        }
      }
      return posts;
    } catch (SQLException e) {
      throw new IllegalStateException("The query failed", e);
    }
  }

  /** Updates the first posts by id in one transaction, and as a batch if they are several. */
  void setLikes(int count, int likes) {
    try (Connection connection = source.getConnection()) {
      connection.setAutoCommit(false);
      try (PreparedStatement update =
          connection.prepareStatement("UPDATE post SET likes = ? WHERE id = ?")) {
        for (int id = 1; id <= count; id++) {
          update.setInt(1, likes);
          update.setInt(2, id);
          if (count > 1) {
            update.addBatch();
          }
        }
        if (count > 1) {
          update.executeBatch();
        } else {
          update.executeUpdate();
        }
      }
      connection.commit();
    } catch (SQLException e) {
      throw new IllegalStateException("The update failed", e);
    }
  }
}
