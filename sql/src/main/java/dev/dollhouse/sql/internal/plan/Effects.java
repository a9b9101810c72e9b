package dev.dollhouse.sql.internal.plan;

import com.google.common.collect.Sets;
import dev.dollhouse.sql.internal.schema.Catalog;
import dev.dollhouse.sql.internal.schema.Code;
import dev.dollhouse.sql.internal.schema.Table;
import dev.dollhouse.sql.internal.text.Token;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Collects the tables that SQL may read or write from the names in it alone, without parsing it.
 * This is used for views, routines, triggers, and statements that the parser does not know. It may
 * list too many tables, but never too few.
 */
final class Effects {
  private static final Set<String> WRITES =
      Set.of(
          "insert",
          "update",
          "delete",
          "merge",
          "upsert",
          "replace",
          "truncate",
          "refresh",
          "alter",
          "drop");

  /**
   * The words after which a write keyword is not a write, as in {@code FOR UPDATE}, {@code FOR NO
   * KEY UPDATE} and {@code t.merge}.
   */
  private static final Set<String> BEFORE_NO_WRITE = Set.of("for", "key", ".");

  /** The commands and functions that run SQL given as text. */
  private static final Set<String> DYNAMIC =
      Set.of("execute", "exec", "prepare", "query_to_xml", "table_to_xml", "ts_stat");

  /**
   * The words after CALL that name no procedure. H2 uses CALL to get a sequence's value, the time
   * or the last id, and a column may be named "call".
   */
  private static final Set<String> NO_PROCEDURE =
      Set.of("next", "current_timestamp", "localtimestamp", "identity", "scope_identity", "from");

  private final Catalog catalog;
  private final Set<Code> seen = new HashSet<>();

  /** The columns that are read of each table, with null for all. */
  private final Map<String, @Nullable Set<String>> reads = new LinkedHashMap<>();

  private final Set<String> writes = new LinkedHashSet<>();
  private boolean readsAll;
  private boolean writesAll;

  Effects(Catalog catalog) {
    this.catalog = catalog;
  }

  static boolean hasWriteWord(List<Token> tokens) {
    return hasWriteWord(tokens, WRITES);
  }

  static boolean hasWriteWord(List<Token> tokens, Set<String> words) {
    return IntStream.range(0, tokens.size())
        .anyMatch(
            i ->
                tokens.get(i).isIn(words)
                    && !Token.at(tokens, i - 1).isIn(BEFORE_NO_WRITE)
                    && !Token.at(tokens, i + 1).is("("));
  }

  Map<String, @Nullable Set<String>> reads() {
    return reads;
  }

  Set<String> writes() {
    return writes;
  }

  boolean readsAll() {
    return readsAll;
  }

  boolean writesAll() {
    return writesAll;
  }

  void addUnknownRead() {
    readsAll = true;
  }

  void addUnknown() {
    readsAll = true;
    writesAll = true;
  }

  /**
   * Adds every table and routine that the tokens name. If the tokens have any write keyword, all
   * those tables count as written.
   */
  void addAll(List<Token> tokens) {
    addCalls(tokens);
    boolean writing = hasWriteWord(tokens);
    for (String table : tablesIn(tokens)) {
      addRead(table, null);
      if (writing) {
        writes.add(table);
      }
    }
  }

  List<String> tablesIn(List<Token> tokens) {
    return tokens.stream()
        .filter(Token::isName)
        .map(Token::name)
        .filter(catalog::has)
        .distinct()
        .toList();
  }

  /** Adds the application's routines that the tokens call. */
  void addCalls(List<Token> tokens) {
    for (int i = 0; i < tokens.size(); i++) {
      Token token = tokens.get(i);
      if (token.isName() && Token.at(tokens, i + 1).is("(")) {
        catalog.code(Code.Kind.ROUTINE, token.name()).forEach(this::addCode);
        readsAll |= token.isIn(DYNAMIC);
      }
      if (token.is("call") && !Token.at(tokens, i - 1).is(".")) {
        addProcedure(tokens, i + 1);
      }
    }
  }

  private void addProcedure(List<Token> tokens, int start) {
    int at = start;
    while (Token.at(tokens, at + 1).is(".")) {
      at += 2;
    }
    Token name = Token.at(tokens, at);
    List<Code> procedures = catalog.code(Code.Kind.ROUTINE, name.name());
    procedures.forEach(this::addCode);
    if (procedures.isEmpty() && name.isName() && !name.isIn(NO_PROCEDURE)) {
      addUnknown();
    }
  }

  /** Adds a routine or a trigger. */
  void addCode(Code code) {
    if (seen.add(code)) {
      List<Token> tokens = code.text() == null ? null : catalog.tokens(code.text());
      if (tokens == null || tokens.stream().anyMatch(token -> token.isIn(DYNAMIC))) {
        addUnknown();
      } else {
        addAll(tokens);
      }
    }
  }

  /**
   * Adds a read of a table, and of the tables behind it if it is a view or has a row policy.
   *
   * @param columns null for all
   */
  void addRead(String table, @Nullable Set<String> columns) {
    Set<String> known = reads.containsKey(table) ? reads.get(table) : Set.of();
    reads.put(
        table, known == null || columns == null ? null : new TreeSet<>(Sets.union(known, columns)));
    catalog.code(Code.Kind.VIEW, table).forEach(this::addQuery);
    List<Code> policies = catalog.code(Code.Kind.POLICY, table);
    policies.forEach(this::addQuery);
    if (!policies.isEmpty()) {
      reads.put(table, null);
    }
  }

  private void addQuery(Code code) {
    if (code.text() == null) {
      readsAll = true;
    } else if (seen.add(code)) {
      List<Token> tokens = catalog.tokens(code.text());
      addCalls(tokens);
      // A database stores a view with each column spelled out, unless the view uses a whole row.
      boolean spelledOut =
          code.kind() == Code.Kind.VIEW
              && IntStream.range(0, tokens.size())
                  .noneMatch(i -> ColumnUses.isStar(tokens, i) || tokens.get(i).is("natural"));
      Set<String> names = tokens.stream().map(Token::name).collect(Collectors.toSet());
      for (String name : tablesIn(tokens)) {
        Table table = spelledOut ? catalog.table(name) : null;
        addRead(name, table == null ? null : Sets.intersection(table.columns().keySet(), names));
      }
    }
  }
}
