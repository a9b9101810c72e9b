package dev.dollhouse.demo.mistakes;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/**
 * The mistakes on show. Each has a template of its own in {@code templates/mistakes}. Their fixes
 * are not written here: the page shows those of Dollhouse's findings, as the report does.
 */
public enum Mistake {
  FOOTER(
      "A footer keyed by page URL",
      "vary=\"url\"",
      "The footer is the same everywhere, but every address stores another copy, and crawlers and"
          + " campaign links never run out of addresses."),
  MENU(
      "A menu keyed by four models",
      "key=\"${product}, ${review}, ${lastViewed}, ${offer}\"",
      "Everything on the page went into the key, to be safe. The menu shows none of it, yet each"
          + " combination stores another copy."),
  IDS(
      "A key that is a bare list of ids",
      "key=\"${ids}\"",
      "Every visitor has looked at other products in another order, so the same few cards are"
          + " stored in list after list that nobody asks for again."),
  USER(
      "The forgotten user",
      "ttl=\"1h\"",
      "The greeting reads a first name from the session, and its key does not say so. In most caches"
          + " everyone would now be the first visitor. Dollhouse sees the read and adds it to the"
          + " key, so nothing leaks.");

  private final String title;
  private final String attributes;
  private final String harm;

  Mistake(String title, String attributes, String harm) {
    this.title = title;
    this.attributes = attributes;
    this.harm = harm;
  }

  static Optional<Mistake> bySlug(String slug) {
    return Arrays.stream(values()).filter(each -> each.getSlug().equals(slug)).findFirst();
  }

  /** The name of its page and of its template. */
  public String getSlug() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** The name of the block that makes the mistake. */
  public String getBlock() {
    return "mistake-" + getSlug();
  }

  public String getTitle() {
    return title;
  }

  /** What the block declares. */
  public String getAttributes() {
    return attributes;
  }

  public String getHarm() {
    return harm;
  }
}
