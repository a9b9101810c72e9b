package dev.dollhouse.internal.block;

import dev.dollhouse.internal.store.Threads;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The {@link DataReads} of a thread that has no request. It passes them to {@link OtherThreads},
 * and to the thread's open {@link Capture}s.
 */
public final class WorkerReads implements DataReads {
  /** What stands for the request that handed this thread its task, if that is known. */
  private static final ThreadLocal<@Nullable Object> OWNER = new ThreadLocal<>();

  /** Set once a thread has read outside a scheduled job, after which its stack is not searched. */
  private static final ThreadLocal<@Nullable Boolean> TAKES_OTHER_WORK = new ThreadLocal<>();

  /** The classes that run a job on a schedule, for which no request waits. */
  private static final Set<String> JOB_RUNNERS =
      Set.of(
          "org.springframework.scheduling.support.ScheduledMethodRunnable",
          "org.quartz.core.JobRunShell");

  private final List<OtherThreads> listeners;
  private final @Nullable Captures captures;
  private @Nullable Boolean inJob;

  private WorkerReads(List<OtherThreads> listeners, @Nullable Captures captures) {
    this.listeners = listeners;
    this.captures = captures;
  }

  static @Nullable WorkerReads current() {
    List<OtherThreads> listeners = OtherThreads.listenedTo();
    Captures captures = Captures.outsideRequests();
    boolean heard = !listeners.isEmpty() || (captures != null && !captures.isEmpty());
    return heard && !Threads.isOwn(Thread.currentThread())
        ? new WorkerReads(listeners, captures)
        : null;
  }

  /** Returns a task whose reads count only for the request that this thread works for. */
  public static Runnable forCurrentRequest(Runnable task) {
    Object owner = currentOwner();
    if (owner == null) {
      return task;
    }
    return () -> {
      Object before = OWNER.get();
      OWNER.set(owner);
      try {
        task.run();
      } finally {
        OWNER.set(before);
      }
    };
  }

  static @Nullable Object currentOwner() {
    RequestState state = RequestState.current();
    return state != null ? state.token() : OWNER.get();
  }

  /**
   * Tells whether this thread is running a scheduled job, whose queries are for no request. Only
   * the stack shows that, since a scheduler's pool may run a request's tasks too.
   */
  private boolean isInJob() {
    if (inJob == null) {
      inJob =
          TAKES_OTHER_WORK.get() == null
              && StackWalker.getInstance()
                  .walk(frames -> frames.anyMatch(at -> JOB_RUNNERS.contains(at.getClassName())));
      if (!inJob) {
        TAKES_OTHER_WORK.set(true);
      }
    }
    return inJob;
  }

  @Override
  public boolean isRecording() {
    return (captures != null && captures.wantsExactTags()) || (!listeners.isEmpty() && !isInJob());
  }

  @Override
  public void add(Query query) {
    if (captures != null) {
      captures.add(query);
    }
    if (!listeners.isEmpty() && !isInJob()) {
      listeners.forEach(each -> each.add(query, OWNER.get()));
    }
  }

  /**
   * Adds an entity, even in a scheduled job. Searching the stack for each entity would slow the job
   * down.
   */
  @Override
  public void addEntity(Object entity) {
    if (captures != null) {
      captures.addEntity(entity);
    }
    listeners.forEach(
        each -> each.add(KnownTags.ofEntity(each.engine().shapes, entity), OWNER.get()));
  }

  @Override
  public void countStatement(long nanos) {}

  @Override
  public void refuse(NotCached why) {
    add(KnownTags.UNSTORABLE);
  }
}
