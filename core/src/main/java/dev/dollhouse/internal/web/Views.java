package dev.dollhouse.internal.web;

import dev.dollhouse.FragmentCache;
import dev.dollhouse.internal.block.Engine;
import dev.dollhouse.internal.block.NotCached;
import dev.dollhouse.internal.block.RequestState;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What Dollhouse's view adapters need from the servlet side. Not part of the public API. */
public final class Views {
  /** Says why a block is not cached when {@link #state} gives null. */
  public static final NotCached NOT_COVERED =
      new NotCached.Unsupported(
          "Dollhouse's filters do not cover this request",
          "Let the container run DollhouseInitializer, or map StartFilter"
              + " first and WatchFilter last, to /* on all dispatches, and render on the request's thread.");

  private Views() {}

  /**
   * Returns the request state for a view's request, or null if Dollhouse would not see all reads
   * from that request.
   */
  public static @Nullable RequestState state(Object viewRequest) {
    RequestState state = RequestState.current();
    if (state == null
        || !(state.web() instanceof ServletExchange exchange)
        || !exchange.isWatched()) {
      return null;
    } else if (viewRequest == exchange.request()) {
      return state;
    }
    state.mute();
    try {
      if (viewRequest instanceof HttpServletRequest request && LateWrappers.reachWatched(request)) {
        // No leave is needed: WatchFilter restores the outer dispatch when its own ends.
        var unused = exchange.enter(new Dispatch(request, exchange.response()));
        return state;
      }
      return null;
    } finally {
      state.unmute();
    }
  }

  /**
   * Returns the cache of the request's application. Without a request, it returns the cache of the
   * only running application, or null if there is not exactly one.
   */
  public static @Nullable FragmentCache cache(@Nullable Object viewRequest) {
    List<ServletContext> contexts =
        viewRequest instanceof ServletRequest request
            ? List.of(request.getServletContext())
            : List.copyOf(Deployment.RUNNING);
    return contexts.size() == 1
            && contexts.get(0).getAttribute(Deployment.ATTRIBUTE) instanceof FragmentCache cache
        ? cache
        : null;
  }

  /** Returns the engine of the request's application, or one that is off if there is none. */
  public static Engine engine(ServletRequest request) {
    FragmentCache cache = cache(request);
    return cache == null ? Engine.absent() : cache.engine();
  }

  /** Tells whether a request attribute or variable is a framework's own, and so is in no key. */
  public static boolean isFrameworkAttribute(String name) {
    return FrameworkAttributes.matches(name);
  }
}
