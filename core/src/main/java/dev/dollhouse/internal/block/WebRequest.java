package dev.dollhouse.internal.block;

import dev.dollhouse.internal.store.Input;
import dev.dollhouse.internal.store.Segment;
import java.security.Principal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The web request as the engine needs it, without the Servlet API. */
public interface WebRequest {
  /** Returns an attribute, header, parameter, cookie, role check or getter of the request. */
  @Nullable Object read(Input input);

  /**
   * Hears that the application's configuration reads an input: a resolver, a key part or a page
   * rule's condition.
   */
  default void settingReads(Input input) {}

  /** Tells whether the method is GET or HEAD, and the application has not asked for a bypass. */
  boolean isCacheable();

  /** Tells whether the application has asked for a bypass. */
  boolean isBypassed();

  Site site();

  /**
   * Where a request was sent.
   *
   * @param visitor stands for the user if reads of the user cannot be seen, and is else empty
   */
  record Site(
      String scheme, boolean secure, String host, int port, String contextPath, String visitor) {}

  /** Tells whether this visitor's links gain a session id or a token. */
  boolean rewritesLinks();

  /** Makes a change to the response again. */
  void apply(Segment.Effect effect);

  /**
   * Tells whether this request can use an entry with this effect. For a link, that is so if this
   * request would write it the same way.
   */
  default boolean canApply(Segment.Effect effect) {
    return true;
  }

  @Nullable Principal principal();

  /** Returns whatever may identify a visitor who has no principal; nothing for a guest. */
  List<Object> credentials(VisitorSettings visitors);

  /** Returns the input to narrow by when the application has read this one, or null for none. */
  @Nullable Input narrowingFor(Input input, VisitorSettings visitors);

  /** Returns the values, such as the session id, that no stored output may hold. */
  List<String> secrets();
}
