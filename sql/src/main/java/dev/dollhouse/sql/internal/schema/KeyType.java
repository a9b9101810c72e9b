package dev.dollhouse.sql.internal.schema;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.hash.Hashing;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Types;
import java.util.HexFormat;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Turns a column's values into keys for tags. Values that the database treats as equal must get the
 * same key, as "Anna" and "ANNA" do. If that cannot be ensured, the value gets no key, and counts
 * as unknown.
 */
public enum KeyType {
  INTEGER,
  /** Text under any collation, which may ignore case, accents, spaces and punctuation. */
  TEXT,
  /** Text that is equal only if its letters are. */
  EXACT_TEXT,
  BYTES,
  NONE;

  private static final Pattern NUMBER = Pattern.compile("-?\\d{1,18}");

  /** ASCII and the common CJK ideographs. No collation takes one of these letters for another. */
  private static final CharMatcher UNAMBIGUOUS =
      CharMatcher.inRange(' ', '~').or(CharMatcher.inRange('\u4E00', '\u9FA5'));

  private static final CharMatcher PUNCTUATION =
      CharMatcher.ascii()
          .and(CharMatcher.forPredicate(c -> !Character.isLetterOrDigit(c)))
          .precomputed();

  static KeyType of(int jdbcType, String typeName, int scale, boolean comparesLettersExactly) {
    String name = Ascii.toLowerCase(typeName);
    if (name.equals("uuid") || name.equals("citext")) {
      return TEXT;
    }
    return switch (jdbcType) {
      case Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT ->
          name.equals("year") ? NONE : INTEGER;
      case Types.NUMERIC, Types.DECIMAL -> scale == 0 ? INTEGER : NONE;
      case Types.CHAR,
          Types.VARCHAR,
          Types.LONGVARCHAR,
          Types.NCHAR,
          Types.NVARCHAR,
          Types.LONGNVARCHAR ->
          !name.matches(".*(char|text).*") ? NONE : comparesLettersExactly ? EXACT_TEXT : TEXT;
      case Types.BINARY, Types.VARBINARY -> BYTES;
      default -> NONE;
    };
  }

  /** Returns null for a value that the database would convert first. */
  @Nullable String keyOf(Object value) {
    return switch (this) {
      case INTEGER -> integer(value);
      case TEXT, EXACT_TEXT ->
          value instanceof String || value instanceof UUID ? text(value.toString()) : null;
      case BYTES ->
          value instanceof byte[] bytes
              ? digest(CharMatcher.is('0').trimTrailingFrom(HexFormat.of().formatHex(bytes)))
              : null;
      case NONE -> null;
    };
  }

  private static @Nullable String integer(Object value) {
    if (value instanceof Long
        || value instanceof Integer
        || value instanceof Short
        || value instanceof Byte) {
      return value.toString();
    }
    String text =
        value instanceof String || value instanceof BigInteger || value instanceof BigDecimal
            ? value.toString()
            : "";
    return NUMBER.matcher(text).matches() ? Long.toString(Long.parseLong(text)) : null;
  }

  private @Nullable String text(String text) {
    return this == TEXT && !UNAMBIGUOUS.matchesAllOf(text)
        ? null
        : digest(PUNCTUATION.removeFrom(Ascii.toLowerCase(text)));
  }

  /**
   * Hashes a value. Tags are stored and shown, and the value may be an email address or a token.
   */
  private static String digest(String text) {
    return Long.toUnsignedString(
        Hashing.murmur3_128().hashUnencodedChars(text).asLong(), Character.MAX_RADIX);
  }
}
