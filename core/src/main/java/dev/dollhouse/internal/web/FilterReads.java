package dev.dollhouse.internal.web;

import static java.util.Objects.requireNonNullElse;

import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The headers and cookies that the application's filters have read in one request. A filter may
 * have acted on them, so they go into the guest page's key.
 */
final class FilterReads {

  private final Set<String> headers = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
  private Map<String, String> cookies = Map.of();
  private boolean isCopying;

  /** Notes that a filter is listing the headers. */
  void listsHeaders() {
    isCopying = Callers.copiesHeadersInPassing();
  }

  /**
   * Tells whether a filter reads a header only to copy it.
   *
   * @param listed whether the header's name came from {@code getHeaderNames}
   */
  boolean isCopied(boolean listed) {
    return listed && isCopying;
  }

  void readsHeader(String name) {
    if (!HeaderNames.isRoutine(name)) {
      headers.add(name);
    }
  }

  void readsCookie(String name, @Nullable String value) {
    cookies = cookies.isEmpty() ? new TreeMap<>() : cookies;
    cookies.put(name, requireNonNullElse(value, ""));
  }

  /**
   * Returns the headers' names in order, without those that every browser, proxy or tracer sends.
   */
  Set<String> headers() {
    return headers;
  }

  /** Returns the {@linkplain CookieNames#isChoice choice cookies} whose values were read. */
  Map<String, String> cookies() {
    return cookies;
  }
}
