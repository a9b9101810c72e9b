package dev.dollhouse.internal.web;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import dev.dollhouse.internal.key.Names;
import dev.dollhouse.spi.Cdn;
import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpServletResponseWrapper;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a reply under a {@code cdn} rule private, unless it is {@linkplain #share shared} and its
 * headers stay fit for sharing. It is Dollhouse's outermost wrapper, and does nothing until it is
 * {@linkplain #start started}.
 *
 * <p>The application and its filters see only the {@code Cache-Control} that they have set
 * themselves. If Spring Security saw this class's {@code private}, it would leave out its own
 * {@code no-store}.
 */
final class CdnResponse extends HttpServletResponseWrapper {
  static final String CACHE_CONTROL = "Cache-Control";
  static final String SET_COOKIE = "Set-Cookie";

  /** Tomcat and Jetty allow 8 KB by default, of which they add some themselves. */
  private static final int MAX_HEADER_BYTES = 7500;

  private static final Names ONLY_SHARED = Names.of("public", "s-maxage*", "private*");

  private final Cdn cdn;

  /**
   * The lines of {@code Cache-Control} that the application has set, or null before {@link #start}.
   */
  private @Nullable List<String> control;

  private boolean setsOwnControl;

  /**
   * The bytes of headers that the container will still take, counted down from {@link
   * #measureRoom}.
   */
  private int room;

  /** Undoes {@link #share}. It is null while the reply is private. */
  private @Nullable Runnable withdrawal;

  CdnResponse(HttpServletResponse response, Cdn cdn) {
    super(response);
    this.cdn = cdn;
  }

  void start() {
    if (control == null) {
      setsOwnControl = super.containsHeader(cdn.controlHeader());
      control = new ArrayList<>(super.getHeaders(CACHE_CONTROL));
      makePrivate();
    }
  }

  /** Tells whether the application has tried to set the CDN's control header itself. */
  boolean setsOwnControl() {
    return setsOwnControl;
  }

  /** Counts and returns how many more bytes of headers the container will take. */
  int measureRoom() {
    room = MAX_HEADER_BYTES;
    for (String name : new HashSet<>(super.getHeaderNames())) {
      for (String value : super.getHeaders(name)) {
        room -= sizeOf(name, value);
      }
    }
    return room;
  }

  private static int sizeOf(String name, @Nullable String value) {
    return value == null ? 0 : name.length() + value.length() + ": \r\n".length();
  }

  /** Tells whether any header holds a text. */
  boolean holds(String text) {
    return super.getHeaderNames().stream()
        .flatMap(name -> super.getHeaders(name).stream())
        .anyMatch(value -> value.contains(text));
  }

  /**
   * Lets the CDN keep the reply.
   *
   * @param onWithdrawal runs if a later change to the headers makes the reply private again
   */
  void share(String tags, long maxAge, Runnable onWithdrawal) {
    for (String name : List.copyOf(super.getHeaderNames())) {
      if (HeaderNames.isTracing(name)) {
        // A tracing header identifies this request, and the CDN would repeat it to all others.
        remove(name);
      }
    }
    List<String> own = List.copyOf(super.getHeaders(cdn.tagHeader()));
    String separator = cdn.tagSeparator();
    room -= sizeOf(cdn.tagHeader(), tags);
    super.setHeader(
        cdn.tagHeader(), own.isEmpty() ? tags : tags + separator + String.join(separator, own));
    super.setHeader(cdn.controlHeader(), "max-age=" + maxAge);
    super.setHeader(CACHE_CONTROL, String.join(", ", requireNonNull(control)));
    withdrawal =
        () -> {
          remove(cdn.tagHeader());
          onWithdrawal.run();
        };
  }

  private void remove(String header) {
    // Servlet 6.1 removes a header that is set to null. Servlet 6.0 can only empty it.
    super.setHeader(header, "");
    super.setHeader(header, null);
  }

  private void makePrivate() {
    Runnable action = withdrawal;
    withdrawal = null;
    if (action != null) {
      action.run();
    }
    var value = new StringJoiner(", ").add("private");
    for (String directive : Directives.members(requireNonNull(control))) {
      if (!ONLY_SHARED.has(directive)) {
        value.add(directive);
      }
    }
    super.setHeader(CACHE_CONTROL, value.toString());
    super.setHeader(cdn.controlHeader(), "no-store");
  }

  private void header(String name, @Nullable String value, boolean replaces) {
    List<String> lines = control;
    if (lines != null && CACHE_CONTROL.equalsIgnoreCase(name)) {
      if (replaces) {
        lines.clear();
      }
      if (value != null) {
        lines.add(value);
      }
      makePrivate();
      return;
    } else if (isControl(name)) {
      setsOwnControl = true;
      makePrivate();
      return;
    } else if (replaces) {
      super.setHeader(name, value);
    } else {
      super.addHeader(name, value);
    }
    if (withdrawal != null && name != null) {
      room -= sizeOf(name, value);
      if (room < 0 || undoesSharing(name, replaces)) {
        makePrivate();
      }
    }
  }

  private boolean undoesSharing(String header, boolean replaces) {
    return SET_COOKIE.equalsIgnoreCase(header)
        || cdn.tagHeader().equalsIgnoreCase(header)
        || (replaces && Vary.HEADER.equalsIgnoreCase(header));
  }

  private boolean isControl(String header) {
    return control != null
        && (CACHE_CONTROL.equalsIgnoreCase(header) || cdn.controlHeader().equalsIgnoreCase(header));
  }

  @Override
  public void setHeader(String name, @Nullable String value) {
    header(name, value, true);
  }

  @Override
  public void addHeader(String name, @Nullable String value) {
    header(name, value, false);
  }

  @Override
  public void addCookie(Cookie cookie) {
    super.addCookie(cookie);
    if (withdrawal != null) {
      makePrivate();
    }
  }

  @Override
  public void reset() {
    super.reset();
    if (control != null) {
      control = null;
      withdrawal = null;
      start();
    }
  }

  @Override
  public Collection<String> getHeaders(String name) {
    if (!isControl(name)) {
      return super.getHeaders(name);
    }
    return CACHE_CONTROL.equalsIgnoreCase(name) ? List.copyOf(requireNonNull(control)) : List.of();
  }

  @Override
  public @Nullable String getHeader(String name) {
    return isControl(name) ? Iterables.getFirst(getHeaders(name), null) : super.getHeader(name);
  }

  @Override
  public boolean containsHeader(String name) {
    return isControl(name) ? !getHeaders(name).isEmpty() : super.containsHeader(name);
  }

  @Override
  public Collection<String> getHeaderNames() {
    return control == null
        ? super.getHeaderNames()
        : super.getHeaderNames().stream()
            .filter(name -> !isControl(name) || containsHeader(name))
            .toList();
  }
}
