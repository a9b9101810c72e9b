package dev.dollhouse.internal.purge;

/**
 * One record of the purge log. It invalidates the matching entries whose requests began before it.
 */
public record Purge(Kind kind, String text) {
  public static final Purge ALL = new Purge(Kind.ALL, "");

  /** How the text is matched against an entry's tags. */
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
