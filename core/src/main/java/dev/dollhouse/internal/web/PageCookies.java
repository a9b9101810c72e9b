package dev.dollhouse.internal.web;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.dollhouse.internal.block.VisitorSettings;
import dev.dollhouse.internal.key.ClassFiles;
import dev.dollhouse.internal.key.Key;
import dev.dollhouse.internal.key.Names;
import dev.dollhouse.internal.store.Input;
import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletRequest;
import java.lang.StackWalker.StackFrame;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Which of a guest's cookies count in the key of a page that looks through them.
 *
 * <p>A value counts if the page reads it. The names count too, since a page that found no cookie to
 * read may be wrong for a guest who has one. But guests have many mixes of other services' cookies.
 * So such a name stops counting for a place in the code, on one route, once that place has been
 * shown the cookie and has passed it over.
 */
final class PageCookies {
  /** Stands for all the names, where the place that asked is not known. */
  static final Input NAMES = new Input(Input.Kind.VIEW, "cookie names");

  private static final int MAX_LEARNED = 50_000;
  private static final int MAX_NAME_LENGTH = 100;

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

  /** Whether a place looks for a cookie, by the route, the place's input and the cookie's name. */
  private final Cache<List<Object>, Boolean> learned;

  private final Object route;
  private final HttpServletRequest request;
  private final VisitorSettings visitors;

  /** The application's callers at each place that has asked for the cookies in this render. */
  private Map<Input, List<StackFrame>> places = Map.of();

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

  /** Returns where to keep what all routes learn. */
  static Cache<List<Object>, Boolean> newMemory() {
    return Caffeine.newBuilder().executor(Runnable::run).maximumSize(MAX_LEARNED).build();
  }

  static boolean isNames(Input input) {
    return input.kind() == Input.Kind.VIEW && input.name().startsWith(NAMES.name());
  }

  /** Returns the names that count for a place. The request state must be muted. */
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
   * Notes that the application is asking for the cookies, and returns the input for their names at
   * that place.
   */
  Input asked() {
    List<StackFrame> callers = Callers.ofRequest(4, LIBRARIES);
    List<String> code =
        callers.stream()
            .map(
                frame ->
                    frame.getClassName()
                        + ' '
                        + frame.getMethodName()
                        + ' '
                        + frame.getByteCodeIndex())
            .toList();
    var place = new Input(Input.Kind.VIEW, NAMES.name() + Input.OF_CALLER + Key.digestOf(code));
    places = places.isEmpty() ? new HashMap<>() : places;
    places.put(place, callers);
    return place;
  }

  /** Learns from a finished render, given what it has read. The request state must be muted. */
  void learn(Set<Input> inputs) {
    places.forEach(
        (place, callers) ->
            allNames()
                .filter(
                    name ->
                        name.length() <= MAX_NAME_LENGTH && !CookieNames.isChoice(name, visitors))
                .forEach(name -> learn(List.of(route, place, name), name, inputs, callers)));
  }

  private void learn(List<Object> key, String name, Set<Input> inputs, List<StackFrame> callers) {
    if (inputs.contains(new Input(Input.Kind.COOKIE, name))) {
      learned.put(key, true);
    } else {
      // Code that only tests whether a cookie is there reads no value, but has its name.
      learned
          .asMap()
          .computeIfAbsent(
              key,
              unused ->
                  callers.stream()
                      .anyMatch(frame -> ClassFiles.mentions(frame.getDeclaringClass(), name)));
    }
  }
}
