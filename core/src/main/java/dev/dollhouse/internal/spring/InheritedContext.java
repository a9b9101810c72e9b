package dev.dollhouse.internal.spring;

import dev.dollhouse.internal.block.RequestState;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Tells a render that a thread which it started has read the security context. Under {@code
 * MODE_INHERITABLETHREADLOCAL}, such a thread inherits the user, and no read is seen on the
 * render's own thread.
 */
final class InheritedContext {
  /** The flag of the request whose render started this thread. */
  private static final ThreadLocal<@Nullable AtomicBoolean> FLAG =
      new InheritableThreadLocal<>() {
        @Override
        protected @Nullable AtomicBoolean childValue(@Nullable AtomicBoolean parents) {
          RequestState state = RequestState.current();
          return state != null && state.recording() != null ? state.userReadByChild() : parents;
        }
      };

  private InheritedContext() {}

  /**
   * Sets the thread-local before a render, since {@code childValue} is called only for those that
   * the parent thread has.
   */
  static void watchNewThreads() {
    RequestState state = RequestState.current();
    if (state != null && FLAG.get() == null) {
      FLAG.set(new AtomicBoolean());
      state.atEnd(FLAG::remove);
    }
  }

  static void noteRead() {
    AtomicBoolean flag = FLAG.get();
    if (flag != null) {
      flag.set(true);
    } else {
      FLAG.remove();
    }
  }
}
