package dev.dollhouse.sql.internal;

import java.util.List;
import java.util.regex.Pattern;

/**
 * Notes whether anything was written before the cache existed, as by a migration at start-up. Other
 * nodes may have cached the old data. Writes are recognized by their keywords alone, since the
 * schema may still be incomplete.
 */
final class EarlyWrites {
  private static final Pattern WRITE =
      Pattern.compile(
          "(?i)(?<!for )\\b(insert|update|upsert|delete|merge|replace|truncate|alter|drop|call)\\b");

  /** These tables are written at each start, even with nothing to migrate. */
  private static final Pattern BOOKKEEPING =
      Pattern.compile("(?i)databasechangeloglock|flyway_schema_history|dollhouse_");

  private volatile boolean any;

  void add(List<Session.Run> runs) {
    if (!any
        && runs.stream()
            .map(Session.Run::sql)
            .anyMatch(sql -> WRITE.matcher(sql).find() && !BOOKKEEPING.matcher(sql).find())) {
      any = true;
    }
  }

  boolean any() {
    return any;
  }
}
