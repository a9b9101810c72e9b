package dev.dollhouse.internal.web;

import dev.dollhouse.internal.block.ContextKey;
import dev.dollhouse.internal.block.NotCached;
import dev.dollhouse.internal.block.Scope;
import dev.dollhouse.internal.store.Input;
import dev.dollhouse.internal.store.Input.Kind;
import dev.dollhouse.internal.store.PlainValues;
import jakarta.servlet.http.HttpServletResponse;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A page as a block: its key is its URL, and its variables are what the filters left in the
 * request.
 */
final class PageInputs implements Scope {
  /** Stands for all the attributes that were absent, of which a page may ask for any number. */
  static final Input ATTRIBUTE_NAMES = new Input(Kind.VIEW, "attributes");

  /** What is in the key, is the same for every guest, or is as good as the same. */
  private static final Set<Input> COVERED =
      Stream.concat(
              Stream.of(Input.USER, Input.PRINCIPAL),
              Stream.of(
                      Getter.URL,
                      Getter.PATH,
                      Getter.HOST,
                      Getter.REQUEST_URI,
                      Getter.QUERY,
                      Getter.PARAMETERS,
                      Getter.MAPPING,
                      Getter.METHOD,
                      Getter.DISPATCHER_TYPE,
                      Getter.STATUS,
                      Getter.HAS_SESSION,
                      Getter.HEADER_NAMES,
                      Getter.ATTRIBUTE_NAMES,
                      Getter.ENCODING)
                  .map(getter -> getter.input))
          .collect(Collectors.toUnmodifiableSet());

  private static final Names FRAMEWORK_ATTRIBUTES =
      Names.of("org.springframework.*", "__spring_*", "jakarta.*", "SPRING_*");

  private final ServletExchange exchange;
  private final PageRequest request;
  private final HttpServletResponse response;
  private final @Nullable Object choices;
  private final ContextKey context;
  private @Nullable Map<String, Object> attributes;
  private @Nullable Map<String, List<String>> headers;

  /** Takes the context as the filters left it. What the page adds follows from what it reads. */
  PageInputs(
      ServletExchange exchange,
      PageRequest request,
      HttpServletResponse response,
      ContextKey context) {
    this.context = context;
    this.exchange = exchange;
    this.request = request;
    this.response = response;
    this.choices = exchange.state.unwatched(() -> Guests.choicesInSession(request));
  }

  /** Returns the input for a response header that a filter has set, such as a request id. */
  static Input responseHeader(String name) {
    return new Input(Kind.VIEW, ':' + name.toLowerCase(Locale.ROOT));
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
      Map<String, List<String>> found = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
      response
          .getHeaderNames()
          .forEach(name -> found.put(name, List.copyOf(response.getHeaders(name))));
      headers = found;
    }
    return headers;
  }

  @Override
  public @Nullable Object read(Input input) {
    if (input.kind() == Kind.ATTRIBUTE) {
      return attributes().get(input.name());
    }
    if (!input.equals(ATTRIBUTE_NAMES)) {
      return headers().get(input.name().substring(1));
    }
    List<String> names = new ArrayList<>(attributes().keySet());
    names.removeIf(FRAMEWORK_ATTRIBUTES::has);
    return names;
  }

  @Override
  public boolean covers(Input input) {
    return input.kind() == Kind.PARAMETER
        || input.kind() == Kind.CONTEXT
        || COVERED.contains(input)
        || (input.kind() == Kind.HEADER && PageRequest.hides(input.name()));
  }

  @Override
  public boolean definedInside(Input input, @Nullable Object value) {
    return switch (input.kind()) {
      // A framework's own objects, such as its security context, differ on every request.
      case ATTRIBUTE ->
          value != attributes().get(input.name())
              || (FRAMEWORK_ATTRIBUTES.has(input.name())
                  ? !PlainValues.isPlain(value)
                  : value == null);
      // A guest has no other.
      case SESSION_ATTRIBUTE -> !Guests.isHarmlessAttribute(input.name(), exchange.visitors());
      default -> false;
    };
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

  @Override
  public NotCached foreignHole() {
    return new NotCached.NothingToFix("the page has a hole");
  }

  /** Its attributes are those that it began with, since the application goes on to set its own. */
  @Override
  public boolean answers(Input input) {
    return input.kind().isOfView() || input.kind() == Kind.ATTRIBUTE;
  }

  @Override
  public String nameOfKey(int index) {
    return index == 0 ? "path" : "query";
  }

  /**
   * A page that finds no session asks it for nothing, and so cannot learn what it would have read.
   * The names in a session therefore keep its guest apart until their values are learned.
   */
  @Override
  public List<@Nullable Object> key() {
    if (!context.isEmpty()) {
      return Arrays.asList(exchange.path, request.keyedQuery(), choices, context);
    }
    return choices == null
        ? Arrays.asList(exchange.path, request.keyedQuery())
        : Arrays.asList(exchange.path, request.keyedQuery(), choices);
  }
}
