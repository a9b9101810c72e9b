package dev.dollhouse.sql.internal.text;

/** The ways in which databases differ about where a string, name or comment ends. */
public enum Syntax {
  /** Dollar quotes, {@code E'\n'} and nested comments, as in PostgreSQL and H2. */
  STANDARD,
  /** Backslashes in every string, and comments after {@code #}. */
  MYSQL,
  /** Names in square brackets, as in SQL Server and SQLite. */
  BRACKETS
}
