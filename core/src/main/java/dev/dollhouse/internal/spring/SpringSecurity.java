package dev.dollhouse.internal.spring;

import dev.dollhouse.internal.block.Environment.SignIn;
import dev.dollhouse.internal.block.RequestState;
import dev.dollhouse.internal.context.UserOrigins;
import dev.dollhouse.internal.key.Fields;
import dev.dollhouse.internal.store.Input;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.security.authentication.AnonymousAuthenticationToken;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.GrantedAuthority;
import org.springframework.security.core.context.SecurityContext;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.security.core.context.SecurityContextHolderStrategy;

/**
 * Reads Spring Security's context, and records when a block's body reads it. For that it wraps the
 * {@code SecurityContextHolderStrategy}.
 */
public final class SpringSecurity {
  private static int holders;

  /** Whether any strategy so far may pass the context to new threads. */
  private static volatile boolean mayBeInherited;

  private SpringSecurity() {}

  /** Starts to watch the context. The watch ends when every caller has called {@link #release}. */
  public static synchronized void acquire() {
    holders++;
    watch();
  }

  /** Wraps the holder's strategy, again if the application has replaced it since. */
  public static void watch() {
    if (!(SecurityContextHolder.getContextHolderStrategy() instanceof Watching)) {
      synchronized (SpringSecurity.class) {
        SecurityContextHolderStrategy strategy = SecurityContextHolder.getContextHolderStrategy();
        if (holders > 0 && !(strategy instanceof Watching)) {
          SecurityContextHolder.setContextHolderStrategy(watching(strategy));
        }
      }
    }
  }

  static void beforeRender() {
    watch();
    if (mayBeInherited) {
      InheritedContext.watchNewThreads();
    }
  }

  /**
   * Wraps the strategies in a bean's fields, which the bean may have copied before the holder's was
   * wrapped.
   */
  static void watchFieldsOf(Object bean) {
    if (!(bean instanceof SecurityContextHolderStrategy) && Fields.areSettable(bean.getClass())) {
      for (Field field : Fields.of(bean.getClass())) {
        if (field.getType() == SecurityContextHolderStrategy.class
            && Fields.get(field, bean) instanceof SecurityContextHolderStrategy strategy) {
          Fields.set(field, bean, watching(strategy));
        }
      }
    }
  }

  /** Returns a strategy whose reads are seen. */
  public static SecurityContextHolderStrategy watching(SecurityContextHolderStrategy strategy) {
    if (strategy instanceof Watching) {
      return strategy;
    }
    if (!strategy.getClass().getSimpleName().equals("ThreadLocalSecurityContextHolderStrategy")) {
      mayBeInherited = true;
    }
    return new Watching(strategy);
  }

  static boolean isWatching() {
    return SecurityContextHolder.getContextHolderStrategy() instanceof Watching;
  }

  public static synchronized void release() {
    if (--holders == 0
        && SecurityContextHolder.getContextHolderStrategy() instanceof Watching watching) {
      SecurityContextHolder.setContextHolderStrategy(watching.delegate());
    }
  }

  /** Returns who is signed in, or null if nobody is. */
  static @Nullable SignIn signIn() {
    Authentication authentication = SecurityContextHolder.getContext().getAuthentication();
    return authentication == null || authentication instanceof AnonymousAuthenticationToken
        ? null
        : new SignIn(
            authentication.getName(), originOf(authentication), authorities(authentication));
  }

  private static List<String> originOf(Authentication authentication) {
    List<String> origin = new ArrayList<>(UserOrigins.of(authentication));
    origin.addAll(UserOrigins.of(authentication.getPrincipal()));
    return origin;
  }

  private static List<String> authorities(Authentication authentication) {
    return authentication.getAuthorities().stream()
        .map(GrantedAuthority::getAuthority)
        .map(String::valueOf)
        .sorted()
        .toList();
  }

  private record Watching(SecurityContextHolderStrategy delegate)
      implements SecurityContextHolderStrategy {
    /** Returns the request state of a thread that is about to read the context. */
    private static @Nullable RequestState reader() {
      RequestState state = RequestState.current();
      if (mayBeInherited && (state == null || (state.web() == null && !state.isMuted()))) {
        InheritedContext.noteRead();
      }
      return state;
    }

    @Override
    public SecurityContext getContext() {
      RequestState state = reader();
      if (state == null || state.recording() == null) {
        return delegate.getContext();
      }
      state.saw(Input.PRINCIPAL);
      state.sawSecurityContext();
      // The context may be loaded from the session only now. That read of the session is not the
      // block's own.
      state.mute();
      try {
        return delegate.getContext();
      } finally {
        state.unmute();
      }
    }

    @Override
    public Supplier<SecurityContext> getDeferredContext() {
      RequestState state = reader();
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
