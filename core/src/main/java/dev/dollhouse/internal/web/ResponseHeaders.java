package dev.dollhouse.internal.web;

import jakarta.servlet.http.HttpServletResponse;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Saves a response's headers, and restores them after a reset. */
final class ResponseHeaders {
  private ResponseHeaders() {}

  /** Returns each header's lines, in a new map that ignores the case of names. */
  static Map<String, List<String>> copyOf(HttpServletResponse response) {
    Map<String, List<String>> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (String name : response.getHeaderNames()) {
      headers.put(name, List.copyOf(response.getHeaders(name)));
    }
    return headers;
  }

  /** Sets the headers, in place of any that the container has added again since the reset. */
  static void restore(HttpServletResponse response, Map<String, List<String>> headers) {
    headers.forEach(
        (name, values) -> {
          response.setHeader(name, values.get(0));
          values.stream().skip(1).forEach(value -> response.addHeader(name, value));
        });
  }
}
