package dev.dollhouse.hibernate;

import com.google.common.collect.MapMaker;
import dev.dollhouse.internal.block.RequestState;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.hibernate.engine.spi.SharedSessionContractImplementor;
import org.jspecify.annotations.Nullable;

/**
 * Tracks the sessions that the current thread may use: those that its web request has opened on any
 * thread, and those that the thread has opened outside a request.
 */
final class OpenSessions {
  /** Keyed by request state or by thread. Only one thread uses each list at a time. */
  private final Map<Object, List<WeakReference<SharedSessionContractImplementor>>> byOwner =
      new MapMaker().weakKeys().makeMap();

  private volatile boolean wanted;

  /** Starts to follow sessions, which only a factory with tenants or filters needs. */
  void start() {
    wanted = true;
  }

  /** Registers a session, which is still being constructed. */
  void add(SharedSessionContractImplementor session) {
    if (wanted) {
      Object request = request();
      var own =
          byOwner.computeIfAbsent(
              request != null ? request : Thread.currentThread(), unused -> new ArrayList<>(2));
      own.removeIf(each -> ifOpen(each) == null);
      own.add(new WeakReference<>(session));
    }
  }

  /** Returns the open ones, the oldest first. */
  List<SharedSessionContractImplementor> current() {
    List<SharedSessionContractImplementor> open = new ArrayList<>(1);
    addOpen(Thread.currentThread(), open);
    addOpen(request(), open);
    return open;
  }

  private void addOpen(@Nullable Object owner, List<SharedSessionContractImplementor> open) {
    var own = owner == null ? null : byOwner.get(owner);
    if (own != null) {
      for (var each : own) {
        SharedSessionContractImplementor session = ifOpen(each);
        // A tenant resolver may get a cached value while its session is being constructed.
        if (session != null && session.getLoadQueryInfluencers() != null) {
          open.add(session);
        }
      }
    }
  }

  private static @Nullable SharedSessionContractImplementor ifOpen(
      WeakReference<SharedSessionContractImplementor> reference) {
    SharedSessionContractImplementor session = reference.get();
    return session == null || !session.isOpenOrWaitingForAutoClose() ? null : session;
  }

  private static @Nullable RequestState request() {
    RequestState state = RequestState.current();
    return state == null || state.web() == null ? null : state;
  }
}
