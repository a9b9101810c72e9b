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
   * The listener is not a plain value, so a block cannot key this cookie by its fields and bypass
   * {@link #getValue}.
   */
  private final transient @Nullable BiConsumer<String, @Nullable String> listener;

  private WatchedCookie(Cookie cookie, BiConsumer<String, @Nullable String> listener) {
    super(cookie.getName(), cookie.getValue());
    this.listener = listener;
  }

  /**
   * Returns a copy of the array, in which the cookies with matching names report each read of their
   * value to the listener.
   */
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
