package dev.dollhouse.internal.web;

import dev.dollhouse.internal.block.ContextKey;
import dev.dollhouse.internal.store.Input;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What is in a page's key before anything has been read: its address, and what the filters have
 * read and left behind.
 *
 * @param parts the path, the query, and then a {@link Part} for each other thing that is present
 */
record PageKey(List<@Nullable Object> parts) {
  /** One named value. */
  record Part(String name, Object value) {}

  /** Returns null if the context has no key. The request state must be muted. */
  static @Nullable PageKey of(ServletExchange exchange, PageRequest request) {
    Map<String, String> context = ContextKey.partsOf(exchange.state);
    if (context == null) {
      return null;
    }
    List<@Nullable Object> parts = new ArrayList<>(2);
    parts.add(exchange.path);
    parts.add(request.keyedQuery());
    // A page that finds no session asks it for nothing, and so cannot learn what it would have
    // read.
    // The names in a session therefore keep its guest apart until their values are learned.
    Object choices = Guests.choicesInSession(request);
    if (choices != null) {
      parts.add(new Part("names in the session", choices));
    }
    context.forEach((name, digest) -> parts.add(new Part(name, digest)));
    for (String header : exchange.headersReadByFilters()) {
      List<String> values = request.hides(header) ? List.of() : exchange.sentHeader(header);
      if (!values.isEmpty() && !isToken(values, exchange)) {
        parts.add(new Part(Input.header(header).label(), values));
      }
    }
    return new PageKey(parts);
  }

  /** Tells whether a header is just the nonce or CSRF token, which each hit fills in. */
  private static boolean isToken(List<String> values, ServletExchange exchange) {
    return values.size() == 1
        && exchange.state.engine().settings().tokenAttributes().stream()
            .map(exchange.request()::getAttribute)
            .anyMatch(values.get(0)::equals);
  }

  String nameOf(int index) {
    return parts.get(index) instanceof Part part ? part.name : index == 0 ? "path" : "query";
  }
}
