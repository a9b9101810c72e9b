package dev.dollhouse.internal.web;

import dev.dollhouse.internal.block.Engine;
import dev.dollhouse.internal.block.OtherThreads;
import jakarta.servlet.AsyncEvent;
import jakarta.servlet.AsyncListener;
import jakarta.servlet.ServletRequest;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Keeps recording other threads' queries between the dispatches of an asynchronous request, while
 * no thread is attached to that request. Its view may show what those threads loaded.
 */
public final class AsyncWork implements AsyncListener {
  private final OtherThreads others;
  private final int listening;
  private final AtomicBoolean ended = new AtomicBoolean();

  private AsyncWork(OtherThreads others) {
    this.others = others;
    this.listening = others.listen();
  }

  /** Call it at the end of a dispatch, while the request is still attached. */
  public static void listenUntilDone(ServletRequest request, Engine engine) {
    if (request.isAsyncStarted()) {
      var work = new AsyncWork(engine.otherThreads());
      try {
        request.getAsyncContext().addListener(work);
      } catch (IllegalStateException alreadyDone) {
        work.end();
      }
    }
  }

  private void end() {
    if (!ended.getAndSet(true)) {
      others.stopListening(listening);
    }
  }

  @Override
  public void onComplete(AsyncEvent event) {
    end();
  }

  /**
   * The container drops its listeners when a new asynchronous cycle starts. The dispatch that
   * starts it will add a new one.
   */
  @Override
  public void onStartAsync(AsyncEvent event) {
    end();
  }

  @Override
  public void onTimeout(AsyncEvent event) {}

  @Override
  public void onError(AsyncEvent event) {}
}
