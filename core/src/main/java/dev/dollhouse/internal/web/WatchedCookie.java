package dev.dollhouse.internal.web;

import dev.dollhouse.internal.block.RequestState;
import dev.dollhouse.internal.store.Input;
import jakarta.servlet.http.Cookie;
import org.jspecify.annotations.Nullable;

/** A cookie that reports when its value is read. */
@SuppressWarnings("serial")
final class WatchedCookie extends Cookie {
  /**
   * Being no plain value, it also keeps a block from keying this cookie without asking for the
   * value.
   */
  private final transient @Nullable RequestState state;

  WatchedCookie(Cookie cookie, RequestState state) {
    super(cookie.getName(), cookie.getValue());
    this.state = state;
  }

  @Override
  public @Nullable String getValue() {
    if (state != null) {
      state.saw(new Input(Input.Kind.COOKIE, getName()));
    }
    return super.getValue();
  }
}
