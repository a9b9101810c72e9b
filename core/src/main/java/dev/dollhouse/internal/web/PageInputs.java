package dev.dollhouse.internal.web;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.dollhouse.internal.block.NotCached;
import dev.dollhouse.internal.block.Scope;
import dev.dollhouse.internal.key.Names;
import dev.dollhouse.internal.mvc.InApplication;
import dev.dollhouse.internal.mvc.SpringLocales;
import dev.dollhouse.internal.store.Input;
import dev.dollhouse.internal.store.Input.Kind;
import dev.dollhouse.internal.store.PlainValues;
import jakarta.servlet.ServletContext;
import jakarta.servlet.http.HttpServletResponse;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The {@link Scope} through which the engine reads a guest page, as it reads a block. The page's
 * declared key is its {@link PageKey}, and its variables are the attributes that the filters have
 * left in the request.
 */
public final class PageInputs implements Scope, InApplication {
  /**
   * The names of the attributes that the filters have set. This one input stands for every read of
   * an absent attribute, of which a page may make any number.
   */
  static final Input ATTRIBUTE_NAMES = new Input(Kind.VIEW, "attributes");

  /** The locale and time zone that a filter gave Spring's {@code LocaleContextHolder}. */
  static final Input LOCALE_OF_FILTER = new Input(Kind.VIEW, "locale");

  /**
   * Inputs that need not be keyed, because the key has them already or they are the same for nearly
   * every guest.
   */
  private static final Set<Input> COVERED =
      Stream.concat(
              Stream.of(Input.USER, Input.PRINCIPAL),
              Stream.of(
                      Getter.URL,
                      Getter.PATH,
                      Getter.HOST,
                      Getter.REQUEST_URI,
                      Getter.QUERY,
                      Getter.MAPPING,
                      Getter.METHOD,
                      Getter.DISPATCHER_TYPE,
                      Getter.STATUS,
                      Getter.HAS_SESSION,
                      Getter.ATTRIBUTE_NAMES,
                      Getter.COOKIE_NAMES,
                      Getter.ENCODING)
                  .map(getter -> getter.input))
          .collect(Collectors.toUnmodifiableSet());

  private static final Names FRAMEWORK_ATTRIBUTES =
      Names.of("org.springframework.*", "__spring_*", "jakarta.*", "SPRING_*");

  private final ServletExchange exchange;
  private final PageRequest request;
  private final HttpServletResponse response;
  private final Route route;
  private final PageKey key;
  private final PageCookies cookies;
  private boolean hasLocaleOfFilter;
  private @Nullable Object localeOfFilter;
  private @Nullable Locale localeOfVisitor;
  private @Nullable Map<String, Object> attributes;
  private @Nullable Map<String, List<String>> headers;

  PageInputs(
      ServletExchange exchange,
      PageRequest request,
      HttpServletResponse response,
      Route route,
      PageKey key,
      PageCookies cookies) {
    this.route = route;
    this.exchange = exchange;
    this.request = request;
    this.response = response;
    this.key = key;
    this.cookies = cookies;
  }

  PageRequest request() {
    return request;
  }

  @Override
  public ServletContext application() {
    return request.getServletContext();
  }

  Route route() {
    return route;
  }

  /** Tells whether the key holds the whole locale, whatever the page reads. */
  boolean hasLocaleInKey() {
    return key.hasLocale();
  }

  /** Returns a digest of the tenant and of each thread-local in the key. */
  Map<String, String> context() {
    return key.context();
  }

  /**
   * Tells whether a request attribute is a framework's own. JSTL's settings count as the
   * application's.
   */
  static boolean isOfFramework(String attribute) {
    return FrameworkAttributes.matches(attribute)
        || (FRAMEWORK_ATTRIBUTES.has(attribute)
            && !attribute.startsWith("jakarta.servlet.jsp.jstl."));
  }

  PageCookies cookies() {
    return cookies;
  }

  <T extends @Nullable Object> T unwatched(Supplier<T> action) {
    return exchange.state.unwatched(action);
  }

  /** Returns the visitor's locale, as Spring MVC chooses it. */
  Locale localeOf(SpringLocales spring) {
    if (localeOfVisitor == null) {
      localeOfVisitor = unwatched(() -> spring.resolve(request));
    }
    return localeOfVisitor;
  }

  /** Returns the visitor's locale if a read has needed it, and otherwise null. */
  @Nullable Locale knownLocale() {
    return localeOfVisitor;
  }

  /** Returns the locale that the thread had before the application ran, or null for none. */
  @CanIgnoreReturnValue
  @Nullable Object localeOfFilter() {
    if (!hasLocaleOfFilter) {
      localeOfFilter = exchange.state.engine().environment().locale();
      hasLocaleOfFilter = true;
    }
    return localeOfFilter;
  }

  /** Returns the input for a response header that a filter has set, such as a request id. */
  static Input responseHeader(String name) {
    return new Input(Kind.VIEW, ':' + name.toLowerCase(Locale.ROOT));
  }

  static boolean isResponseHeader(Input input) {
    return input.kind() == Kind.VIEW && input.name().startsWith(":");
  }

  /** Returns the request's attributes as they were before the application ran. */
  Map<String, Object> attributes() {
    if (attributes == null) {
      Map<String, Object> found = new TreeMap<>();
      for (String name : Getter.list(request.getAttributeNames())) {
        if (!FrameworkAttributes.matches(name)) {
          found.put(name, request.getAttribute(name));
        }
      }
      attributes = found;
    }
    return attributes;
  }

  /** Returns the response's headers as they were before the application ran. */
  Map<String, List<String>> headers() {
    if (headers == null) {
      headers = ResponseHeaders.copyOf(response);
    }
    return headers;
  }

  @Override
  public @Nullable Object read(Input input) {
    if (input.kind() == Kind.ATTRIBUTE) {
      return attributes().get(input.name());
    }
    if (input.kind() == Kind.PARAMETER) {
      // Both are read, since a wrapper may override only one of the two.
      return Arrays.asList(
          request.getParameter(input.name()),
          Getter.list(request.getParameterValues(input.name())));
    } else if (PageCookies.isNames(input)) {
      return cookies.names(input);
    } else if (input.equals(Getter.HEADER_NAMES.input)) {
      return request.uncommonHeaders();
    } else if (input.equals(LOCALE_OF_FILTER)) {
      return localeOfFilter();
    } else if (!input.equals(ATTRIBUTE_NAMES)) {
      return headers().get(input.name().substring(1));
    }
    List<String> names = new ArrayList<>(attributes().keySet());
    names.removeIf(PageInputs::isOfFramework);
    return names;
  }

  @Override
  public boolean covers(Input input) {
    return (isOfParameters(input) && !key.hasOwnParameters())
        || input.kind() == Kind.CONTEXT
        || COVERED.contains(input)
        || (input.kind() == Kind.HEADER && request.hides(input.name()))
        || (input.equals(Input.CLIENT_ADDRESS) && request.hidesAddress());
  }

  private static boolean isOfParameters(Input input) {
    return input.kind() == Kind.PARAMETER || input.equals(Getter.PARAMETERS.input);
  }

  @Override
  public boolean definedInside(Input input, @Nullable Object value) {
    return switch (input.kind()) {
      // A framework's own objects, such as its security context, differ on every request.
      case ATTRIBUTE ->
          value != attributes().get(input.name())
              || (isOfFramework(input.name()) ? !PlainValues.isPlain(value) : value == null);
      // A guest's session has only harmless attributes, so the page itself must have set any other.
      case SESSION_ATTRIBUTE -> !Guests.isHarmlessAttribute(input.name(), exchange.visitors());
      default -> false;
    };
  }

  @Override
  public boolean explains(Input input) {
    PageRender page = exchange.page;
    return page != null && !covers(input) && page.views.explains(input);
  }

  @Override
  public void innerBlockRead(Input input) {
    PageRender page = exchange.page;
    if (page != null) {
      page.views.blockRead(input);
    }
  }

  @Override
  public boolean keepsEffects() {
    return true;
  }

  @Override
  public boolean repeatsCalls() {
    return false;
  }

  @Override
  public boolean reportsMisses() {
    return true;
  }

  /**
   * Keeps the entry from other nodes if a filter, after the page, turns out to use {@link
   * LeftAttributes} that the entry lacks.
   */
  @Override
  public BooleanSupplier confirmation() {
    return () -> route.leftAttributes().equals(key.left());
  }

  @Override
  public NotCached foreignHole() {
    return new NotCached.NothingToFix("the page has a hole");
  }

  /**
   * Attributes are answered from the copy made before the application ran, since the application
   * goes on to set its own.
   */
  @Override
  public boolean answers(Input input) {
    return input.kind().isOfView()
        || input.kind() == Kind.ATTRIBUTE
        || input.kind() == Kind.PARAMETER
        || input.equals(Getter.HEADER_NAMES.input);
  }

  @Override
  public String nameOfKey(int index) {
    return key.nameOf(index);
  }

  @Override
  public List<@Nullable Object> key() {
    return key.parts();
  }
}
