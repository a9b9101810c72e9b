package dev.dollhouse.internal.web;

import dev.dollhouse.internal.store.Input;
import dev.dollhouse.internal.store.PlainValues;
import dev.dollhouse.internal.store.Segment;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Finds the request attributes that a page has set and that a filter then writes into it, as a
 * decorator does with a title. The route's later pages keep those, for each hit to set.
 */
final class LeftAttributes {
  private final Route route;
  private final Set<String> ofPage;
  private final Set<String> read = ConcurrentHashMap.newKeySet();
  private volatile boolean bodyIsOpen;

  /** Starts to watch, once a page has been made. The request state must be muted. */
  LeftAttributes(PageInputs scope) {
    this.route = scope.route();
    this.ofPage =
        Getter.list(scope.request().getAttributeNames()).stream()
            .filter(
                name ->
                    !PageInputs.isOfFramework(name)
                        && scope.request().getAttribute(name) != scope.attributes().get(name))
            .collect(Collectors.toSet());
  }

  /** Hears that code asks for an attribute. */
  void read(String name) {
    if (ofPage.contains(name) && read.add(name) && bodyIsOpen) {
      route.leaves(read);
    }
  }

  /**
   * Hears that a filter changes the body or adds to it. What others read cannot show in the page.
   */
  void opensBody() {
    bodyIsOpen = true;
    if (!read.isEmpty()) {
      route.leaves(read);
    }
  }

  /** Returns the attributes that a finished page has to keep. The request state must be muted. */
  static List<Segment.Effect> of(PageInputs scope) {
    return scope.route().leftAttributes().stream()
        .filter(name -> scope.request().getAttribute(name) != scope.attributes().get(name))
        .map(name -> new Segment.Effect(Input.variable(name), scope.request().getAttribute(name)))
        .toList();
  }

  /** Returns why an entry cannot keep them, or null if it can. */
  static @Nullable Obstacle obstacleIn(List<Segment.Effect> attributes) {
    return attributes.stream()
        .filter(attribute -> !PlainValues.isPlain(attribute.value()))
        .map(
            attribute ->
                Obstacle.of(
                    "a filter uses the page's attribute " + attribute.target().name(),
                    "Leave it a text or a number, which a hit can set again."))
        .findFirst()
        .orElse(null);
  }
}
