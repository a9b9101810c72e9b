package dev.dollhouse.demo.catalog;

import java.util.concurrent.atomic.AtomicLong;
import org.hibernate.resource.jdbc.spi.StatementInspector;

/** Counts each thread's SQL statements, so that a page can show how many it ran. */
public final class SqlCount implements StatementInspector {
  private static final ThreadLocal<AtomicLong> STATEMENTS =
      ThreadLocal.withInitial(AtomicLong::new);

  SqlCount() {}

  /** How many statements this thread has run since it started. */
  public static long onThisThread() {
    return STATEMENTS.get().get();
  }

  @Override
  public String inspect(String sql) {
    STATEMENTS.get().incrementAndGet();
    return sql;
  }
}
