package dev.dollhouse.key;

import com.google.common.base.CharMatcher;

/** What counts as a space in tags, options and settings. Entries and purges have to agree on it. */
public final class Spaces {
  /** Spaces of every kind, with the byte order mark that editors leave at the start of a file. */
  public static final CharMatcher SPACE = CharMatcher.whitespace().or(CharMatcher.is('\uFEFF'));

  private Spaces() {}
}
