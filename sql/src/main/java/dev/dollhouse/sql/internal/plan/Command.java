package dev.dollhouse.sql.internal.plan;

import dev.dollhouse.sql.internal.text.Token;
import java.util.List;
import java.util.Set;

/** The kind of a statement, recognized by its first words. */
public enum Command {
  /** It reads or writes rows, and gets a {@link Plan}. */
  DATA,
  /** As {@link #DATA}, and on some databases it commits. */
  TRUNCATE,
  /** It changes a setting, takes a lock or the like. */
  HARMLESS,
  /** It is on the tables of Dollhouse's own store. */
  OWN,
  BEGIN,
  COMMIT,
  ROLLBACK,
  /** It undoes part of a transaction. The watch does not track which part. */
  PARTIAL_ROLLBACK,
  /** It writes nothing, and on some databases commits what is open. */
  MAY_COMMIT,
  /** It moves to another database. */
  USE,
  CREATE_TEMPORARY,
  /** It adds a table or an index, which changes no query's result. */
  ADD_TO_SCHEMA,
  /** It may change any table, and the schema too. */
  CHANGE_SCHEMA,
  /** It may read and write any table. */
  UNKNOWN;

  private static final Set<String> OWN_TABLES =
      Set.of("dollhouse_entry", "dollhouse_log", "dollhouse_purge", "dollhouse_schedule");
  private static final Set<String> TEMPORARY = Set.of("temp", "temporary");
  private static final Set<String> BEFORE_TABLE =
      Set.of("global", "local", "temp", "temporary", "unlogged", "memory", "cached", "unique");
  private static final Set<String> AFTER_BEGIN =
      Set.of(
          "",
          "work",
          "transaction",
          "tran",
          "isolation",
          "read",
          "deferred",
          "immediate",
          "exclusive");
  private static final Set<String> BEFORE_NAME = Set.of("table", "if", "not", "exists");

  public boolean needsPlan() {
    return this == DATA || this == TRUNCATE;
  }

  /**
   * Classifies a statement.
   *
   * @param temporaries the names of the temporary tables that have been created
   */
  public static Command of(List<Token> tokens, Set<String> temporaries) {
    if (tokens.stream().anyMatch(token -> OWN_TABLES.contains(token.name()))) {
      return OWN;
    } else if (loadsSpringSession(tokens)) {
      return HARMLESS;
    }
    Token second = Token.at(tokens, 1);
    return switch (tokens.get(0).name()) {
      case "select",
          "with",
          "values",
          "table",
          "(",
          "insert",
          "update",
          "delete",
          "merge",
          "upsert",
          "replace",
          "call",
          "{" ->
          DATA;
      case "truncate" -> TRUNCATE;
      case "set" ->
          has(tokens, "select") || has(tokens, "(") || second.is("statement")
              ? DATA
              : has(tokens, "autocommit") ? MAY_COMMIT : HARMLESS;
      case "explain", "analyze" -> Effects.hasWriteWord(tokens) ? UNKNOWN : HARMLESS;
      case "show",
          "describe",
          "desc",
          "listen",
          "unlisten",
          "notify",
          "savepoint",
          "save",
          "release",
          "reset",
          "discard",
          "deallocate",
          "close",
          "vacuum",
          "checkpoint",
          "reindex",
          "comment",
          "pragma" ->
          HARMLESS;
      case "lock", "unlock", "flush", "optimize" -> MAY_COMMIT;
      case "abort" -> ROLLBACK;
      case "begin" -> second.isIn(AFTER_BEGIN) ? BEGIN : UNKNOWN;
      case "start" -> second.is("transaction") ? BEGIN : UNKNOWN;
      case "commit", "end" -> has(tokens, "prepared") ? UNKNOWN : COMMIT;
      case "rollback" ->
          has(tokens, "to") || second.isIn(Set.of("tran", "transaction"))
              ? PARTIAL_ROLLBACK
              : ROLLBACK;
      case "use" -> USE;
      case "create" -> ofCreate(tokens);
      case "drop" ->
          temporaries.contains(tableNamed(tokens)) && !has(tokens, ",") ? HARMLESS : CHANGE_SCHEMA;
      case "alter" -> second.is("session") || second.is("sequence") ? HARMLESS : CHANGE_SCHEMA;
      case "rename", "runscript", "grant", "revoke", "do" -> CHANGE_SCHEMA;
      default -> UNKNOWN;
    };
  }

  /**
   * Recognizes the query by which Spring Session loads a request's session. It must not tag
   * entries: the row changes with every request, and the session attributes that a block reads are
   * in its key anyway.
   */
  private static boolean loadsSpringSession(List<Token> tokens) {
    return tokens.get(0).is("select")
        && Token.at(tokens, tokens.size() - 3).is("session_id")
        && has(tokens, "session_primary_id")
        && has(tokens, "attribute_bytes");
  }

  private static boolean has(List<Token> tokens, String word) {
    return tokens.stream().anyMatch(token -> token.is(word));
  }

  private static Command ofCreate(List<Token> tokens) {
    int at = 1;
    boolean temporary = false;
    for (; Token.at(tokens, at).isIn(BEFORE_TABLE); at++) {
      temporary |= tokens.get(at).isIn(TEMPORARY);
    }
    if (!Token.at(tokens, at).isIn(Set.of("table", "index", "sequence"))) {
      return CHANGE_SCHEMA;
    }
    return temporary ? CREATE_TEMPORARY : ADD_TO_SCHEMA;
  }

  /** Returns the table that a statement creates or drops, or an empty string. */
  public static String tableNamed(List<Token> tokens) {
    int at = 0;
    while (at < tokens.size() && !tokens.get(at).is("table")) {
      at++;
    }
    while (Token.at(tokens, at).isIn(BEFORE_NAME)) {
      at++;
    }
    return Token.at(tokens, Token.at(tokens, at + 1).is(".") ? at + 2 : at).name();
  }
}
