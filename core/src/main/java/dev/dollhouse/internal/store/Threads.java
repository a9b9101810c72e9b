package dev.dollhouse.internal.store;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Starts and ends the cache's own threads. */
public final class Threads {
  private static final String PREFIX = "dollhouse-";
  private static final Duration LAST_WAIT = Duration.ofMillis(1500);

  private Threads() {}

  /** Tells whether a thread is one of the cache's own. */
  public static boolean isOwn(Thread thread) {
    return thread.getName().startsWith(PREFIX);
  }

  /**
   * Returns a pool that keeps no idle thread for long, and refuses a task when its queue is full.
   */
  public static ThreadPoolExecutor pool(String name, int size, int queue) {
    var pool =
        new ThreadPoolExecutor(
            size, size, 1, TimeUnit.MINUTES, new ArrayBlockingQueue<>(queue), new Factory(name));
    pool.allowCoreThreadTimeOut(true);
    return pool;
  }

  /** Changes the size of a {@link #pool}. No running task is disturbed. */
  static void resize(ThreadPoolExecutor pool, int size) {
    // In this order, the core size is never above the maximum.
    pool.setMaximumPoolSize(Math.max(size, pool.getCorePoolSize()));
    pool.setCorePoolSize(size);
    pool.setMaximumPoolSize(size);
  }

  /** Drops what a {@link #pool} has queued, and waits a moment for its threads to end. */
  public static void stop(ThreadPoolExecutor pool, boolean interrupt) {
    pool.shutdown();
    pool.getQueue().clear();
    if (interrupt) {
      pool.shutdownNow();
    }
    long deadline = System.nanoTime() + LAST_WAIT.toNanos();
    // awaitTermination can return while the last thread still runs, and a container would report
    // that thread as a leak.
    for (Thread thread : ((Factory) pool.getThreadFactory()).made) {
      Uninterruptibles.joinUninterruptibly(
          thread, deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
    }
  }

  private static final class Factory implements ThreadFactory {
    final Set<Thread> made = ConcurrentHashMap.newKeySet();
    private final @Nullable ClassLoader loader = Thread.currentThread().getContextClassLoader();
    private final String name;

    Factory(String name) {
      this.name = name;
    }

    @Override
    public Thread newThread(Runnable work) {
      // Inheritable thread-locals are left out, or the thread would keep the user of the request
      // that started it.
      var thread = new Thread(null, work, PREFIX + name, 0, false);
      thread.setDaemon(true);
      thread.setContextClassLoader(loader);
      made.removeIf(old -> old.getState() == Thread.State.TERMINATED);
      made.add(thread);
      return thread;
    }
  }
}
