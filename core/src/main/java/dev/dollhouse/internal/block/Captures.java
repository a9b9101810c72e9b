package dev.dollhouse.internal.block;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The open {@link Capture}s of one request, or of one thread outside any request. */
final class Captures {
  private static final int MAX_OPEN = 64;

  /** Weak, so that a pool's thread does not keep the application's class loader alive. */
  private static final ThreadLocal<@Nullable WeakReference<Captures>> OF_THREAD =
      new ThreadLocal<>();

  private final List<Capture> open = new ArrayList<>(0);

  static Captures ofThisThread() {
    RequestState state = RequestState.current();
    Captures captures = state != null ? state.captures : outsideRequests();
    if (captures == null) {
      captures = new Captures();
      if (state != null) {
        state.captures = captures;
      } else {
        OF_THREAD.set(new WeakReference<>(captures));
      }
    }
    return captures;
  }

  static @Nullable Captures outsideRequests() {
    WeakReference<Captures> reference = OF_THREAD.get();
    return reference == null ? null : reference.get();
  }

  void open(Capture capture) {
    if (open.size() == MAX_OPEN) {
      open.remove(0).giveUp();
    }
    open.add(capture);
  }

  void close(Capture capture) {
    open.remove(capture);
  }

  boolean isEmpty() {
    return open.isEmpty();
  }

  boolean wantsExactTags() {
    return open.stream().anyMatch(Capture::isExact);
  }

  void add(DataReads.Query read) {
    open.removeIf(capture -> !capture.add(read));
  }

  void addEntity(Object entity) {
    if (!open.isEmpty()) {
      add(KnownTags.ofEntity(open.get(0).engine().shapes, entity));
    }
  }
}
