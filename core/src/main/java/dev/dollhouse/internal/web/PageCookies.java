package dev.dollhouse.internal.web;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.dollhouse.internal.block.VisitorSettings;
import dev.dollhouse.internal.key.ClassFiles;
import dev.dollhouse.internal.key.Heap;
import dev.dollhouse.internal.key.Key;
import dev.dollhouse.internal.key.Names;
import dev.dollhouse.internal.store.Input;
import dev.dollhouse.internal.store.Segment;
import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletRequest;
import java.lang.StackWalker.StackFrame;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decides which of a guest's cookies are in the key of a page that calls {@code getCookies}.
 *
 * <p>A cookie's value is in the key if the page reads that value. The cookies' names are in the key
 * too, since a page that looked for a cookie and found none may be wrong for a guest who has it.
 *
 * <p>But guests have many different mixes of analytics cookies, and each mix would get its own
 * entry. So this class learns, for each route and each <em>place</em> in the code that calls {@code
 * getCookies}, which names the place ignores. Once a place has been given a cookie and has not used
 * it, that name is left out of the key.
 */
final class PageCookies {
  /** The input for all the cookies' names, used when the calling place is unknown. */
  static final Input NAMES = new Input(Input.Kind.VIEW, "cookie names");

  private static final int MAX_LEARNED = Heap.fit(50_000);
  private static final int MAX_NAME_LENGTH = 100;

  private static final Pattern START = Pattern.compile("_+..|.{3}\\p{Alpha}*");

  private static final Names LIBRARIES =
      Names.of(
          "java.*",
          "jdk.*",
          "jakarta.*",
          "org.springframework.*",
          "org.apache.catalina.*",
          "org.apache.el.*",
          "org.apache.jasper.*",
          "org.eclipse.jetty.*");

  /**
   * Whether a place uses a cookie. The key is the route, the place's input and the cookie's name.
   */
  private final Cache<List<Object>, Boolean> learned;

  private final Object route;
  private final HttpServletRequest request;
  private final VisitorSettings visitors;

  /**
   * For each place that has called {@code getCookies} in this render, the application's classes on
   * its stack.
   */
  private Map<Input, Set<Class<?>>> places = Map.of();

  PageCookies(
      Cache<List<Object>, Boolean> learned,
      Object route,
      HttpServletRequest request,
      VisitorSettings visitors) {
    this.learned = learned;
    this.route = route;
    this.request = request;
    this.visitors = visitors;
  }

  /** Returns a cache for what is learned, which all routes share. */
  static Cache<List<Object>, Boolean> newCache() {
    return Caffeine.newBuilder().executor(Runnable::run).maximumSize(MAX_LEARNED).build();
  }

  static boolean isNames(Input input) {
    return input.kind() == Input.Kind.VIEW && input.name().startsWith(NAMES.name());
  }

  /**
   * Returns the cookies' names that are in the key for a place. The request state must be muted.
   */
  List<String> names(Input place) {
    return allNames()
        .filter(name -> !Boolean.FALSE.equals(learned.getIfPresent(List.of(route, place, name))))
        .sorted()
        .toList();
  }

  private Stream<String> allNames() {
    return Getter.cookies(request).map(Cookie::getName);
  }

  /**
   * Records a call of {@code getCookies}, and returns the input for the cookies' names at the
   * calling place.
   *
   * @param handler the controller's method, on whose behalf a framework may be calling
   */
  Input asked(@Nullable Method handler) {
    List<String> code = new ArrayList<>(List.of(String.valueOf(handler)));
    Set<Class<?>> classes =
        new HashSet<>(handler == null ? Set.of() : Set.of(handler.getDeclaringClass()));
    for (StackFrame frame : Callers.ofRequest(4, LIBRARIES)) {
      code.add(frame.getClassName() + ' ' + frame.getMethodName() + ' ' + frame.getByteCodeIndex());
      classes.add(frame.getDeclaringClass());
    }
    var place = new Input(Input.Kind.VIEW, NAMES.name() + Input.OF_CALLER + Key.digestOf(code));
    places = places.isEmpty() ? new HashMap<>() : places;
    places.put(place, classes);
    return place;
  }

  /**
   * Learns which cookies a finished render has used, from its inputs and its output. The request
   * state must be muted.
   */
  void learn(Set<Input> inputs, List<Segment> body) {
    if (places.isEmpty()) {
      return;
    }
    for (String name : allNames().filter(this::mayStopCounting).toList()) {
      boolean used =
          inputs.contains(new Input(Input.Kind.COOKIE, name))
              || body.stream().anyMatch(segment -> segment.contains(name));
      places.forEach(
          (place, classes) ->
              learned
                  .asMap()
                  .compute(
                      List.of(route, place, name),
                      (key, known) ->
                          used || (known != null ? known : mentionCookie(classes, name))));
    }
  }

  private boolean mayStopCounting(String name) {
    return name.length() <= MAX_NAME_LENGTH && !CookieNames.isChoice(name, visitors);
  }

  /**
   * Tells whether the classes contain the start of a cookie's name. Code that only tests whether a
   * cookie exists reads no value, but has the name as a constant.
   */
  private static boolean mentionCookie(Set<Class<?>> classes, String name) {
    Matcher start = START.matcher(name);
    String text = start.lookingAt() ? start.group() : name;
    return classes.stream().anyMatch(type -> ClassFiles.mentions(type, text));
  }
}
