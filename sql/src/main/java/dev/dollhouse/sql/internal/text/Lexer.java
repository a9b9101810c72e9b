package dev.dollhouse.sql.internal.text;

import com.google.common.base.Ascii;
import com.google.common.collect.Lists;
import dev.dollhouse.sql.internal.text.Token.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits SQL into tokens in one pass. It accepts any text, valid or not. */
public final class Lexer {
  private static final int MAX_DIGITS = 18;

  /** A longer string is not used as a key, so its value is not kept. */
  private static final int MAX_LITERAL = 1000;

  private static final Pattern DOLLAR_QUOTE = Pattern.compile("\\$(?:[\\p{L}_]\\w*+)?\\$");
  private static final Pattern FRACTION =
      Pattern.compile("\\.\\d*+(?:[eE][+-]?\\d++)?|[eE][+-]?\\d++");
  private static final Set<String> STRING_PREFIXES = Set.of("e", "n", "x", "b");

  private final String sql;
  private final Syntax syntax;
  private final boolean backslashes;
  private final List<Token> tokens = new ArrayList<>();
  private int at;
  private int parameters;
  private boolean spaced;
  private boolean endsInQuotes;

  private Lexer(String sql, Syntax syntax, boolean backslashes) {
    this.sql = sql;
    this.syntax = syntax;
    this.backslashes = backslashes;
    while (at < sql.length()) {
      next();
    }
  }

  public static List<Token> tokens(String sql, Syntax syntax) {
    var lexer = new Lexer(sql, syntax, syntax == Syntax.MYSQL);
    // An unclosed string suggests NO_BACKSLASH_ESCAPES, under which MySQL reads a backslash as a
    // plain character.
    return lexer.backslashes && lexer.endsInQuotes
        ? new Lexer(sql, syntax, false).tokens
        : lexer.tokens;
  }

  private char charAt(int index) {
    return index < sql.length() ? sql.charAt(index) : ' ';
  }

  private void next() {
    char c = sql.charAt(at);
    if (skipSpace(c)) {
      spaced = true;
    } else if (c == '\'') {
      string("");
    } else if (c == '"' || c == '`' || (c == '[' && syntax == Syntax.BRACKETS)) {
      int start = at;
      skipQuoted(c == '[' ? ']' : c, c == '"' && backslashes);
      add(Kind.QUOTED_NAME, start);
    } else if (c == '?' && charAt(at + 1) == '?') {
      // PostgreSQL's driver reads this as an operator.
      at += 2;
      add(Kind.SYMBOL, at - 2);
    } else if (c == '?') {
      at++;
      slot("?", new Operand(++parameters, null));
    } else if (c == '$' && syntax == Syntax.STANDARD && skipDollarQuoted()) {
      slot("'", new Operand(0, null));
    } else if (isWordPart(c)) {
      wordOrNumber();
    } else {
      add(Kind.SYMBOL, at++);
    }
  }

  private boolean skipSpace(char c) {
    boolean mysql = syntax == Syntax.MYSQL;
    if (Character.isWhitespace(c) || c == '\uFEFF' || c == '\u00A0') {
      at++;
    } else if ((mysql && c == '#')
        || (sql.startsWith("--", at) && (!mysql || charAt(at + 2) <= ' '))) {
      while (at < sql.length() && sql.charAt(at) != '\n' && (mysql || sql.charAt(at) != '\r')) {
        at++;
      }
    } else if (mysql && (sql.startsWith("/*!", at) || sql.startsWith("/*M!", at))) {
      // MySQL runs what such a comment holds, after a version number.
      at = sql.indexOf('!', at) + 1;
      skipDigits();
    } else if (sql.startsWith("/*", at)) {
      skipComment(!mysql);
    } else {
      return false;
    }
    return true;
  }

  private void skipComment(boolean nests) {
    at += 2;
    for (int depth = 1; depth > 0 && at < sql.length(); at++) {
      if (sql.startsWith("*/", at)) {
        depth--;
        at++;
      } else if (nests && sql.startsWith("/*", at)) {
        depth++;
        at++;
      }
    }
  }

  private void skipDigits() {
    while (charAt(at) >= '0' && charAt(at) <= '9') {
      at++;
    }
  }

  private void skipQuoted(char end, boolean escapes) {
    for (at++; at < sql.length(); at++) {
      char c = sql.charAt(at);
      if ((c == '\\' && escapes) || (c == end && charAt(at + 1) == end)) {
        at++;
      } else if (c == end) {
        break;
      }
    }
    endsInQuotes = at >= sql.length();
    at = Math.min(at + 1, sql.length());
  }

  private boolean skipDollarQuoted() {
    Matcher quote = DOLLAR_QUOTE.matcher(sql).region(at, sql.length());
    if (!quote.lookingAt()) {
      return false;
    }
    int end = sql.indexOf(quote.group(), quote.end());
    at = end < 0 ? sql.length() : end + quote.group().length();
    return true;
  }

  private void string(String prefix) {
    int start = at + 1;
    skipQuoted('\'', backslashes || prefix.equals("e"));
    boolean plain =
        (prefix.isEmpty() || prefix.equals("n")) && at > start && at - start < MAX_LITERAL;
    String text = plain ? sql.substring(start, at - 1) : null;
    slot("'", new Operand(0, text == null || text.contains("\\") ? null : text.replace("''", "'")));
  }

  private static boolean isWordPart(char c) {
    return c == '_' || c == '$' || c > 127 || Character.isLetterOrDigit(c);
  }

  private void wordOrNumber() {
    int start = at;
    skipDigits();
    if (at > start) {
      Matcher fraction =
          ".eE".indexOf(charAt(at)) < 0 ? null : FRACTION.matcher(sql).region(at, sql.length());
      if (fraction != null && fraction.lookingAt()) {
        at = fraction.end();
        slot("", new Operand(0, null));
        return;
      } else if (!isWordPart(charAt(at))) {
        slot(
            "",
            new Operand(0, at - start > MAX_DIGITS ? null : Long.parseLong(sql, start, at, 10)));
        return;
      }
    }
    do {
      at++;
    } while (isWordPart(charAt(at)) && !Character.isSpaceChar(charAt(at)));
    String prefix = charAt(at) == '\'' ? Ascii.toLowerCase(sql.substring(start, at)) : "";
    if (STRING_PREFIXES.contains(prefix) || prefix.startsWith("_")) {
      string(prefix);
    } else {
      add(Kind.WORD, start);
    }
  }

  private void add(Kind kind, int start) {
    String text = sql.substring(start, at);
    String name = kind == Kind.QUOTED_NAME ? Token.nameOf(text) : text.toLowerCase(Locale.ROOT);
    tokens.add(new Token(kind, text, name, spaced, List.of()));
    spaced = false;
  }

  /**
   * Adds a value.
   *
   * @param mark how the shape marks it: a question mark, a quote, or nothing for a number
   */
  private void slot(String mark, Operand operand) {
    tokens.add(new Token(Kind.SLOT, mark, "?", spaced, Lists.newArrayList(operand)));
    spaced = false;
  }
}
