package dev.dollhouse.internal.purge;

/** An order to drop the entries that were begun before it and match it. */
public record Purge(Kind kind, String text) {
  public static final Purge ALL = new Purge(Kind.ALL, "");

  /** What the text is. */
  public enum Kind {
    TAG,
    PATTERN,
    /** Every tag that starts with the text, which is a model type such as {@code product/}. */
    TYPE,
    ALL
  }

  public static Purge tag(String tag) {
    return new Purge(Kind.TAG, Tags.normalize(tag));
  }

  public static Purge pattern(String glob) {
    return new Purge(Kind.PATTERN, Tags.normalize(glob));
  }

  /** Returns the purge that takes this one's place when the log has no room for it. */
  public Purge widened() {
    return kind == Kind.TAG ? new Purge(Kind.TYPE, Tags.typeOf(text)) : ALL;
  }
}
