package dev.dollhouse.internal.web;

import com.google.common.base.Ascii;
import com.google.common.collect.Iterables;
import dev.dollhouse.internal.key.TextNormalizer;
import dev.dollhouse.internal.store.Input;
import jakarta.servlet.http.HttpServletResponse;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Builds the {@code Vary} header, which tells browsers and proxies the request headers that a
 * page's key depends on.
 */
final class Vary {
  static final String HEADER = "Vary";
  private static final String ENCODING = "Accept-Encoding";

  private Vary() {}

  /** Returns the header that a read of the request depends on, or null for none. */
  static @Nullable String headerOf(Input input) {
    if (input.kind() == Input.Kind.HEADER) {
      return input.name();
    } else if (input.equals(Getter.LOCALE.input) || input.equals(Getter.LOCALES.input)) {
      return "Accept-Language";
    }
    boolean ofCookie =
        input.kind() == Input.Kind.COOKIE
            || PageCookies.isNames(input)
            || input.equals(Getter.COOKIES.input);
    return ofCookie ? "Cookie" : null;
  }

  /** Joins the names that belong in the header. Of two spellings of a name it keeps the first. */
  static String of(Stream<String> names) {
    Set<String> distinct = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    names.filter(HeaderNames::belongsInVary).forEachOrdered(distinct::add);
    return String.join(", ", distinct);
  }

  static String withEncoding(String names) {
    return names.isEmpty()
        ? ENCODING
        : Ascii.toLowerCase(names).contains("accept-encoding") ? names : names + ", " + ENCODING;
  }

  /** Adds the names in a comma-separated list to the response's header, unless it has them. */
  static void add(HttpServletResponse response, String names) {
    if (names.isEmpty()) {
      return;
    } else if (response.containsHeader(HEADER)) {
      var unused = add(response, TextNormalizer.list(names));
    } else {
      response.setHeader(HEADER, names);
    }
  }

  /** Adds names to the response's header, unless it has them, and returns all that it then has. */
  static List<String> add(HttpServletResponse response, Collection<String> names) {
    List<String> all = Directives.members(response.getHeaders(HEADER));
    int before = all.size();
    for (String name : names) {
      if (!has(all, name)) {
        all.add(name);
      }
    }
    if (all.size() > before) {
      response.setHeader(HEADER, String.join(", ", all));
    }
    return all;
  }

  static boolean has(List<String> names, String name) {
    return Iterables.any(names, name::equalsIgnoreCase);
  }
}
