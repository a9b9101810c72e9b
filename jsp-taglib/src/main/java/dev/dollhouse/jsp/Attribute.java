package dev.dollhouse.jsp;

import java.util.List;
import java.util.Locale;

/** The attributes that every block takes. */
enum Attribute {
  TTL,
  KEY,
  VARY,
  IGNORE,
  TAGS,
  IF,
  UNTIL,
  STALE,
  NAME;

  static final List<Attribute> ALL = List.of(values());

  /** The attributes of a {@code Policy}: how long an entry lives and what purges it. */
  static final List<Attribute> TERMS = List.of(TTL, STALE, UNTIL, TAGS);

  /** Returns the name as a page spells it. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
