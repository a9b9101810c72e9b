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
 * Finds the request attributes that a page sets and that a filter then writes into the body, as a
 * layout filter does with a title. The route's later entries store those attributes, and each hit
 * sets them again.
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

  /** Records that code reads an attribute after the page has ended. */
  void read(String name) {
    if (ofPage.contains(name) && read.add(name) && bodyIsOpen) {
      route.leaves(read);
    }
  }

  /**
   * Records that a filter changes the body or adds to it. Until one does, no read of an attribute
   * can show in the page.
   */
  void opensBody() {
    bodyIsOpen = true;
    if (!read.isEmpty()) {
      route.leaves(read);
    }
  }

  /**
   * Returns the attributes that a finished page's entry must store. The request state must be
   * muted.
   */
  static List<Segment.Effect> of(PageInputs scope) {
    return scope.route().leftAttributes().stream()
        .filter(name -> scope.request().getAttribute(name) != scope.attributes().get(name))
        .map(name -> new Segment.Effect(Input.variable(name), scope.request().getAttribute(name)))
        .toList();
  }

  /** Returns why an entry cannot store these attributes, or null if it can. */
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
