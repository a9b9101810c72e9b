package dev.dollhouse.internal.block;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.CharMatcher;
import com.google.common.base.Throwables;
import com.google.common.reflect.TypeToken;
import dev.dollhouse.internal.store.Input;
import dev.dollhouse.internal.store.Segment;
import dev.dollhouse.internal.store.Segment.Slot;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps CSRF tokens and CSP nonces, which differ on every request, out of entries.
 *
 * <p>A body is given a {@linkplain Placeholders placeholder} instead of the token. The entry keeps
 * a {@link Slot} there, and each hit fills it with the request's own token. A token is text, or an
 * object with an interface that has {@code getToken()}, as Spring Security's does.
 */
public final class Tokens {
  /** The request attributes that hold a token in any application. */
  public static final List<String> ATTRIBUTES =
      List.of("_csrf", "org.springframework.security.web.csrf.CsrfToken", "csrfToken", "cspNonce");

  private static final List<String> UNESCAPED =
      Slot.SYMBOLS.chars().mapToObj(Character::toString).toList();

  private static final CharMatcher FILLABLE =
      CharMatcher.inRange('a', 'z')
          .or(CharMatcher.inRange('A', 'Z'))
          .or(CharMatcher.inRange('0', '9'))
          .or(CharMatcher.anyOf(Slot.SYMBOLS))
          .precomputed();

  /** Not a map of classes, which would keep their loaders alive after a restart. */
  private static final ClassValue<Map<String, Method>> GETTERS =
      new ClassValue<>() {
        @Override
        protected Map<String, Method> computeValue(Class<?> type) {
          return interfaces(type)
              .flatMap(each -> Arrays.stream(each.getMethods()))
              .filter(
                  method ->
                      method.getParameterCount() == 0 && method.getReturnType() == String.class)
              .collect(
                  Collectors.toMap(Method::getName, method -> method, (first, second) -> first));
        }
      };

  private Tokens() {}

  /** Returns what a body is given instead of a token. */
  static Object handOut(RequestState state, RenderRecorder reads, String attribute, Object token) {
    if (token instanceof String) {
      return textOf(state, new Slot(attribute, "", UNESCAPED));
    }
    Map<String, Method> getters = getters(token);
    if (!getters.containsKey("getToken")) {
      reads.refuse(
          new NotCached.Unsupported(
              "`"
                  + attribute
                  + "` is a "
                  + token.getClass().getName()
                  + ", which cannot be filled in for each request",
              "Make it a String, or give it an interface with String getToken()."));
      return token;
    }
    Class<?>[] interfaces = interfaces(token.getClass()).toArray(Class<?>[]::new);
    return Proxy.newProxyInstance(
        token.getClass().getClassLoader(),
        interfaces,
        (Handout)
            (proxy, method, arguments) -> {
              if (arguments == null && getters.containsKey(method.getName())) {
                return textOf(state, new Slot(attribute, method.getName(), UNESCAPED));
              }
              RenderRecorder rendering = state.top();
              if (rendering != null) {
                rendering.refuse(
                    new NotCached.Unsupported(
                        "it calls " + method.getName() + "() on `" + attribute + "`",
                        "Use only its token, parameterName and headerName."));
              }
              return call(state, method, token, arguments);
            });
  }

  private interface Handout extends InvocationHandler {}

  /** Tells whether a value is what a body was given instead of the token in an attribute. */
  public static boolean standsFor(RequestState state, String attribute, @Nullable Object value) {
    boolean placeholder =
        state.holdsPlaceholder(value)
            || (value instanceof Proxy && Proxy.getInvocationHandler(value) instanceof Handout);
    return placeholder
        && state.engine().settings().tokenAttributes().contains(attribute)
        && state.unwatched(() -> state.value(new Input(Input.Kind.ATTRIBUTE, attribute))) != null;
  }

  /** Tells whether a value is text that holds the placeholder of a token or hole. */
  public static boolean isIn(RequestState state, @Nullable Object value) {
    return state.holdsPlaceholder(value);
  }

  /** Tells whether this request has a value for every slot, and writes every link the same way. */
  static boolean canFill(RequestState state, List<Segment> segments) {
    for (int i = 0; i < segments.size(); i++) {
      Segment segment = segments.get(i);
      if (segment instanceof Slot slot && !canFill(state, slot)) {
        return false;
      } else if (segment instanceof Segment.Effect effect) {
        WebRequest web = state.web();
        if (web != null && !web.canApply(effect)) {
          return false;
        }
      } else if (segment instanceof Segment.Head head) {
        for (Segment.Header header : head.headers()) {
          if (!canFill(state, header.value())) {
            return false;
          }
        }
      }
    }
    return true;
  }

  private static boolean canFill(RequestState state, Slot slot) {
    String value = valueOf(state, slot);
    return value != null && isFillable(state, value);
  }

  /**
   * Returns what to write for a slot: a placeholder inside a render that may be stored, else the
   * value.
   */
  public static String textOf(RequestState state, Slot slot) {
    String value = requireNonNullElse(valueOf(state, slot), "");
    RenderRecorder reads = state.top();
    if (reads != null && reads.takesPlaceholders() && isFillable(state, value)) {
      value = reads.placeholder(new Slot(slot.attribute(), slot.getter(), UNESCAPED));
    } else if (reads != null) {
      reads.refuse(
          isFillable(state, value)
              ? NotCached.NOTHING_TO_FIX
              : new NotCached.Unsupported(
                  "`" + slot.attribute() + "` holds more than letters, digits and " + Slot.SYMBOLS,
                  "It cannot be escaped on a hit, so use Base64 or hex."));
    }
    return slot.escapes().equals(UNESCAPED) ? value : escape(value, slot.escapes());
  }

  private static String escape(String value, List<String> escapes) {
    var text = new StringBuilder();
    for (int i = 0; i < value.length(); i++) {
      int symbol = Slot.SYMBOLS.indexOf(value.charAt(i));
      text.append(symbol < 0 ? String.valueOf(value.charAt(i)) : escapes.get(symbol));
    }
    return text.toString();
  }

  private static boolean isFillable(RequestState state, String value) {
    if (value.isEmpty()
        || !(value.equals(state.lastFillableToken) || FILLABLE.matchesAllOf(value))) {
      return false;
    }
    state.lastFillableToken = value;
    return true;
  }

  private static @Nullable String valueOf(RequestState state, Slot slot) {
    Object token =
        state.unwatched(() -> state.value(new Input(Input.Kind.ATTRIBUTE, slot.attribute())));
    if (token == null || slot.getter().isEmpty()) {
      return token instanceof String text ? text : null;
    }
    Method getter = getters(token).get(slot.getter());
    if (getter == null) {
      return null;
    }
    return (String) call(state, getter, token, null);
  }

  /**
   * Calls a token's method, unrecorded. The token may create itself on first use and write to the
   * session. That is safe, since a hit makes the same call.
   */
  private static @Nullable Object call(
      RequestState state, Method method, Object token, @Nullable Object @Nullable [] arguments) {
    state.mute();
    try {
      return method.invoke(token, arguments);
    } catch (ReflectiveOperationException e) {
      Throwables.throwIfUnchecked(requireNonNullElse(e.getCause(), e));
      throw new IllegalStateException(method + " failed", e);
    } finally {
      state.unmute();
    }
  }

  /**
   * Returns the methods of the token's interfaces that give text, each of which can fill a slot.
   */
  private static Map<String, Method> getters(Object token) {
    return GETTERS.get(token.getClass());
  }

  private static Stream<Class<?>> interfaces(Class<?> type) {
    return TypeToken.of(type).getTypes().interfaces().rawTypes().stream()
        .filter(each -> Modifier.isPublic(each.getModifiers()) && !each.isSealed())
        .<Class<?>>map(each -> each);
  }
}
