package dev.dollhouse.sql.internal.text;

import com.google.common.base.CharMatcher;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * One piece of a statement.
 *
 * @param name the text in lower case and without quotes
 * @param spaced whether white space or a comment comes before it
 * @param operands the values of a slot: one, or one for each item of a list or row of an insert
 */
public record Token(Kind kind, String text, String name, boolean spaced, List<Operand> operands) {
  /** Stands before the first token and after the last. */
  public static final Token NONE = new Token(Kind.SYMBOL, "", "", false, List.of());

  /** What a token is. */
  public enum Kind {
    WORD,
    QUOTED_NAME,
    /** A parameter, a number or a string. */
    SLOT,
    SYMBOL
  }

  public static Token at(List<Token> tokens, int index) {
    return index < 0 || index >= tokens.size() ? NONE : tokens.get(index);
  }

  /** Returns the form in which names are compared. */
  public static String nameOf(String identifier) {
    return CharMatcher.anyOf("\"`[]").removeFrom(identifier).toLowerCase(Locale.ROOT);
  }

  public boolean isName() {
    return kind == Kind.WORD || kind == Kind.QUOTED_NAME;
  }

  /** Tells whether it is a keyword, given in lower case, or a symbol. */
  public boolean is(String word) {
    return kind != Kind.QUOTED_NAME && name.equals(word);
  }

  public boolean isIn(Set<String> words) {
    return kind != Kind.QUOTED_NAME && words.contains(name);
  }
}
