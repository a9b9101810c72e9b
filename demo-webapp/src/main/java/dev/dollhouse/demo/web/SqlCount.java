package dev.dollhouse.demo.web;

import jakarta.servlet.ServletRequest;
import org.hibernate.resource.jdbc.spi.StatementInspector;

/** Counts the SQL statements of one request. */
public final class SqlCount implements StatementInspector {
  private int statements;

  private SqlCount() {}

  public static SqlCount of(ServletRequest request) {
    if (request.getAttribute(SqlCount.class.getName()) instanceof SqlCount count) {
      return count;
    }
    SqlCount count = new SqlCount();
    request.setAttribute(SqlCount.class.getName(), count);
    return count;
  }

  @Override
  public String inspect(String sql) {
    statements++;
    return sql;
  }

  int statements() {
    return statements;
  }
}
