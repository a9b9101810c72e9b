package dev.dollhouse.sql.internal.text;

import dev.dollhouse.sql.internal.text.Token.Kind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/**
 * One statement, with its values taken out. Statements that differ only in their values, in the
 * length of an {@code IN} list, or in the number of rows that they insert have one shape.
 *
 * @param shape SQL in which each value is the number of its slot, as in {@code a = 0 and b = '1'
 *     and c in (?2)}
 * @param slots the values of each slot
 */
public record SqlText(String shape, List<Token> tokens, List<List<Operand>> slots) {

  /** Returns the statements between the semicolons of a text. */
  public static List<SqlText> split(String sql, Syntax syntax) {
    List<SqlText> statements = new ArrayList<>(1);
    List<Token> tokens = Lexer.tokens(sql, syntax);
    for (int start = 0, end = 0; end <= tokens.size(); end++) {
      if (end == tokens.size() || tokens.get(end).is(";")) {
        if (end > start) {
          statements.add(of(foldLists(tokens.subList(start, end))));
        }
        start = end + 1;
      }
    }
    return statements;
  }

  private static SqlText of(List<Token> tokens) {
    var shape = new StringBuilder();
    List<List<Operand>> slots = new ArrayList<>();
    for (Token token : tokens) {
      shape.append(token.spaced() ? " " : "").append(token.text());
      if (token.kind() == Kind.SLOT) {
        shape.append(slots.size()).append(token.text().equals("'") ? "' " : " ");
        slots.add(token.operands());
      }
    }
    return new SqlText(shape.toString(), tokens, slots);
  }

  private static List<Token> foldLists(List<Token> tokens) {
    List<Token> folded = new ArrayList<>();
    Deque<Integer> open = new ArrayDeque<>();
    for (int i = 0; i < tokens.size(); i++) {
      Token token = tokens.get(i);
      int size = folded.size();
      if (token.kind() == Kind.SLOT
          && continuesInList(folded)
          && endsItem(Token.at(tokens, i + 1))) {
        folded.get(size - 2).operands().addAll(token.operands());
        folded.remove(size - 1);
        continue;
      }
      folded.add(token);
      if (token.is("(")) {
        open.push(size);
      } else if (token.is(")") && !open.isEmpty()) {
        foldRow(folded, open.pop());
      }
    }
    return folded;
  }

  private static boolean endsItem(Token token) {
    return token.is(",") || token.is(")");
  }

  /** Tells whether the tokens end with {@code in (?,}. */
  private static boolean continuesInList(List<Token> tokens) {
    int size = tokens.size();
    return Token.at(tokens, size - 1).is(",")
        && Token.at(tokens, size - 2).kind() == Kind.SLOT
        && Token.at(tokens, size - 3).is("(")
        && Token.at(tokens, size - 4).is("in");
  }

  /** Folds the row that the tokens end with into the first row after VALUES, if they are alike. */
  private static void foldRow(List<Token> tokens, int start) {
    int length = tokens.size() - start;
    int first = start - 1 - length;
    if (!Token.at(tokens, start - 1).is(",") || !Token.at(tokens, first - 1).is("values")) {
      return;
    }
    for (int i = 0; i < length; i++) {
      Token one = tokens.get(first + i);
      Token other = tokens.get(start + i);
      if (one.kind() != other.kind() || !one.name().equals(other.name())) {
        return;
      }
    }
    for (int i = 0; i < length; i++) {
      if (tokens.get(start + i).kind() == Kind.SLOT) {
        tokens.get(first + i).operands().addAll(tokens.get(start + i).operands());
      }
    }
    tokens.subList(start - 1, tokens.size()).clear();
  }
}
