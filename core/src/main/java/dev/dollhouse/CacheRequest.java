package dev.dollhouse;

import org.jspecify.annotations.Nullable;

/**
 * The current request, as a key part or resolver sees it. Each method returns null if the value is
 * absent, or if there is no web request.
 */
public interface CacheRequest {
  /** Returns a header's first value. */
  @Nullable String header(String name);

  /** Returns a cookie's value. */
  @Nullable String cookie(String name);

  /** Returns a parameter's first value. */
  @Nullable String parameter(String name);

  /** Returns a request attribute. */
  @Nullable Object attribute(String name);

  /** Returns a session attribute, without starting a session. */
  @Nullable Object sessionAttribute(String name);

  /** Returns the host name that the visitor asked for. */
  @Nullable String host();

  /** Returns the path that the visitor asked for, with the context path and without the query. */
  @Nullable String path();
}
