package dev.dollhouse.internal.web;

import jakarta.servlet.http.Cookie;
import java.util.Arrays;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A cookie that reports when its value is read. */
@SuppressWarnings("serial")
final class WatchedCookie extends Cookie {
  /**
   * Being no plain value, it also keeps a block from keying this cookie without asking for the
   * value.
   */
  private final transient @Nullable BiConsumer<String, @Nullable String> listener;

  private WatchedCookie(Cookie cookie, BiConsumer<String, @Nullable String> listener) {
    super(cookie.getName(), cookie.getValue());
    this.listener = listener;
  }

  /** Returns cookies of which those with some names tell a listener their name and value. */
  static Cookie @Nullable [] all(
      Cookie @Nullable [] cookies,
      Predicate<String> names,
      BiConsumer<String, @Nullable String> listener) {
    if (cookies == null) {
      return null;
    }
    var watched = new Cookie[cookies.length];
    Arrays.setAll(
        watched,
        i ->
            names.test(cookies[i].getName())
                ? new WatchedCookie(cookies[i], listener)
                : cookies[i]);
    return watched;
  }

  @Override
  public @Nullable String getValue() {
    String value = super.getValue();
    if (listener != null) {
      listener.accept(getName(), value);
    }
    return value;
  }
}
