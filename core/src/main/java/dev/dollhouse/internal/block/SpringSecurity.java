package dev.dollhouse.internal.block;

import dev.dollhouse.internal.store.Input;
import java.security.Principal;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.security.authentication.AnonymousAuthenticationToken;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.GrantedAuthority;
import org.springframework.security.core.context.SecurityContext;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.security.core.context.SecurityContextHolderStrategy;

/** Reads Spring Security's context, and sees a block's body read it. */
public final class SpringSecurity {
  private SpringSecurity() {}

  /** Wraps the holder's strategy, again if the application has replaced it since. */
  public static void watch() {
    if (!(SecurityContextHolder.getContextHolderStrategy() instanceof Watching)) {
      synchronized (SpringSecurity.class) {
        SecurityContextHolderStrategy strategy = SecurityContextHolder.getContextHolderStrategy();
        if (!(strategy instanceof Watching)) {
          SecurityContextHolder.setContextHolderStrategy(new Watching(strategy));
        }
      }
    }
  }

  /** Returns a strategy whose reads are seen. */
  public static SecurityContextHolderStrategy watching(SecurityContextHolderStrategy strategy) {
    return strategy instanceof Watching ? strategy : new Watching(strategy);
  }

  /** Returns all that a check of roles can depend on. */
  static List<@Nullable Object> grants() {
    Authentication authentication = SecurityContextHolder.getContext().getAuthentication();
    return authentication == null
        ? List.of()
        : Arrays.asList(
            authentication.getClass().getName(), authentication.isAuthenticated(), authorities());
  }

  static boolean isWatching() {
    return SecurityContextHolder.getContextHolderStrategy() instanceof Watching;
  }

  static synchronized void stopWatching() {
    if (SecurityContextHolder.getContextHolderStrategy() instanceof Watching watching) {
      SecurityContextHolder.setContextHolderStrategy(watching.delegate());
    }
  }

  /** Returns who is signed in, or null if nobody is. */
  static @Nullable Principal principal() {
    Authentication authentication = SecurityContextHolder.getContext().getAuthentication();
    return authentication instanceof AnonymousAuthenticationToken ? null : authentication;
  }

  /** Returns the sorted authorities, an anonymous visitor's too, or null if there is no context. */
  static @Nullable List<String> authorities() {
    Authentication authentication = SecurityContextHolder.getContext().getAuthentication();
    return authentication == null
        ? null
        : authentication.getAuthorities().stream()
            .map(GrantedAuthority::getAuthority)
            .map(String::valueOf)
            .sorted()
            .toList();
  }

  private record Watching(SecurityContextHolderStrategy delegate)
      implements SecurityContextHolderStrategy {
    @Override
    public SecurityContext getContext() {
      RequestState state = RequestState.current();
      if (state == null || state.recording() == null) {
        return delegate.getContext();
      }
      state.saw(Input.PRINCIPAL);
      state.readSecurityContext = true;
      // The context may be loaded from the session only now, which is not the block's own read.
      state.mute();
      try {
        return delegate.getContext();
      } finally {
        state.unmute();
      }
    }

    @Override
    public Supplier<SecurityContext> getDeferredContext() {
      RequestState state = RequestState.current();
      if (state != null) {
        state.saw(Input.PRINCIPAL);
      }
      return delegate.getDeferredContext();
    }

    @Override
    public void setContext(SecurityContext context) {
      delegate.setContext(context);
    }

    @Override
    public void setDeferredContext(Supplier<SecurityContext> context) {
      delegate.setDeferredContext(context);
    }

    @Override
    public void clearContext() {
      delegate.clearContext();
    }

    @Override
    public SecurityContext createEmptyContext() {
      return delegate.createEmptyContext();
    }
  }
}
