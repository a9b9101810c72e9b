package dev.dollhouse.sql.internal.plan;

import dev.dollhouse.sql.internal.text.Token;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Finds the columns that SQL uses by its tokens, so that no kind of expression can hide one. A name
 * without a table counts for every table that has such a column.
 */
final class ColumnUses {
  private ColumnUses() {}

  /**
   * Tells whether a token is a {@code *} that selects all columns, rather than a multiplication or
   * {@code count(*)}.
   */
  static boolean isStar(List<Token> tokens, int index) {
    Token next = Token.at(tokens, index + 1);
    return tokens.get(index).is("*")
        && (Token.at(tokens, index - 1).is(".")
            || next.is("from")
            || next.is(",")
            || next.is("except"));
  }

  /**
   * Returns the columns of a table that some tokens name, or null if they may use all.
   *
   * @param declared how often the table's alias appears in the tokens as a declaration, as in
   *     {@code FROM post p}
   */
  static @Nullable Set<String> of(TableUse use, List<Token> tokens, long declared) {
    Set<String> columns = new TreeSet<>();
    long alone = 0;
    for (int i = 0; i < tokens.size(); i++) {
      Token token = tokens.get(i);
      boolean qualified = Token.at(tokens, i - 1).is(".");
      boolean mayBeOwn =
          !qualified
              || !Token.at(tokens, i - 2).isName()
              || Token.at(tokens, i - 2).name().equals(use.alias);
      if (token.is("natural") || token.is("columns") || (token.is("*") && qualified && mayBeOwn)) {
        return null;
      } else if (token.isName() && mayBeOwn && use.has(token.name())) {
        columns.add(token.name());
      }
      if (token.isName() && token.name().equals(use.alias) && !Token.at(tokens, i + 1).is(".")) {
        alone++;
      }
    }
    // Any other mention is of the whole row, as in to_json(p).
    return alone > declared ? null : columns;
  }
}
