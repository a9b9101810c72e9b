package dev.dollhouse.internal.web;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.dollhouse.internal.block.Frameworks;
import dev.dollhouse.internal.block.NotCached;
import dev.dollhouse.internal.block.RenderRecorder;
import dev.dollhouse.internal.block.RequestState;
import dev.dollhouse.internal.key.Watched;
import dev.dollhouse.internal.store.Input;
import dev.dollhouse.internal.store.Input.Kind;
import jakarta.servlet.ServletContext;
import jakarta.servlet.http.HttpSession;
import java.util.Enumeration;
import org.jspecify.annotations.Nullable;

/**
 * The session that the application sees. It reports each read and write to the request of the
 * thread that makes it.
 */
sealed class WatchedSession implements HttpSession, Watched {
  /**
   * The wrapper of each session. Concurrent requests must get the same wrapper, since applications
   * lock on the session.
   */
  private static final Cache<HttpSession, WatchedSession> IN_USE =
      Caffeine.newBuilder().executor(Runnable::run).weakKeys().weakValues().build();

  private static final boolean HAS_ACCESSOR =
      Frameworks.has("jakarta.servlet.http.HttpSession$Accessor");

  final HttpSession session;

  private WatchedSession(HttpSession session) {
    this.session = session;
  }

  static WatchedSession of(HttpSession session) {
    return session instanceof WatchedSession watched
        ? watched
        : IN_USE.get(session, HAS_ACCESSOR ? WithAccessor::wrap : WatchedSession::new);
  }

  private static void saw(Getter getter) {
    RequestState state = RequestState.current();
    if (state != null
        && (getter != Getter.SESSION || state.recording() == null || !Callers.isForAnEvent())) {
      state.saw(getter.input);
    }
  }

  private static void changes(@Nullable String attribute) {
    RequestState state = RequestState.current();
    if (state != null) {
      state.wroteSession(attribute == null ? null : new Input(Kind.SESSION_ATTRIBUTE, attribute));
      RenderRecorder reads = state.recording();
      if (reads != null
          && attribute != null
          && !attribute.isEmpty()
          && state.web() instanceof ServletExchange exchange) {
        exchange.pageOptions().changedSessionAttribute = attribute;
      }
      if (reads != null) {
        reads.refuse(
            new NotCached.SideEffect("it changes the session", "Change it before the block."));
      }
    }
  }

  @Override
  public @Nullable Object getAttribute(String name) {
    Object value = session.getAttribute(name);
    RequestState state = RequestState.current();
    if (state != null && name != null) {
      var input = new Input(Kind.SESSION_ATTRIBUTE, name);
      state.used(input);
      RenderRecorder reads = state.recording();
      if (reads != null) {
        reads.read(input, value);
      }
    }
    return value;
  }

  @Override
  public void setAttribute(String name, @Nullable Object value) {
    if (!FrameworkAttributes.matches(name)) {
      changes(name);
    }
    session.setAttribute(name, value);
  }

  @Override
  public void removeAttribute(String name) {
    if (session.getAttribute(name) != null) {
      changes(name);
    } else {
      // Nothing is removed this time, but it would be for a visitor who has the attribute, so
      // record a read.
      var unused = getAttribute(name);
    }
    session.removeAttribute(name);
  }

  @Override
  public void invalidate() {
    changes(null);
    session.invalidate();
  }

  @Override
  public void setMaxInactiveInterval(int interval) {
    changes("");
    session.setMaxInactiveInterval(interval);
  }

  @Override
  public String getId() {
    saw(Getter.SESSION);
    return session.getId();
  }

  @Override
  public Enumeration<String> getAttributeNames() {
    saw(Getter.SESSION_NAMES);
    return session.getAttributeNames();
  }

  @Override
  public boolean isNew() {
    saw(Getter.SESSION_IS_NEW);
    return session.isNew();
  }

  @Override
  public long getCreationTime() {
    saw(Getter.SESSION_CREATED);
    return session.getCreationTime();
  }

  @Override
  public long getLastAccessedTime() {
    saw(Getter.SESSION_ACCESSED);
    return session.getLastAccessedTime();
  }

  @Override
  public int getMaxInactiveInterval() {
    saw(Getter.SESSION_TIMEOUT);
    return session.getMaxInactiveInterval();
  }

  @Override
  public ServletContext getServletContext() {
    return session.getServletContext();
  }

  /**
   * A subclass for Servlet 6.1. On 6.0, reflection fails on a class that has this method, and EL
   * uses reflection.
   */
  private static final class WithAccessor extends WatchedSession {
    private WithAccessor(HttpSession session) {
      super(session);
    }

    static WatchedSession wrap(HttpSession session) {
      return new WithAccessor(session);
    }

    @Override
    public @Nullable Accessor getAccessor() {
      return session.getAccessor();
    }
  }
}
