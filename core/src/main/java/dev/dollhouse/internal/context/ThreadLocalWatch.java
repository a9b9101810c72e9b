package dev.dollhouse.internal.context;

import dev.dollhouse.internal.block.ContextKey;
import dev.dollhouse.internal.block.Engine;
import dev.dollhouse.internal.block.Environment.Problem;
import dev.dollhouse.internal.block.RequestState;
import dev.dollhouse.internal.store.Input;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Warns of thread-locals that prevent hits. That is one whose value has no key, or one that keeps
 * taking new values for the same visitors, as a request id does. Only the first 5,000 values of
 * each are checked.
 */
final class ThreadLocalWatch {
  private static final int MAX_SAMPLES = 5000;

  /** How many new values for known visitors make a pattern. */
  private static final int ENOUGH = 20;

  private final Map<String, History> histories = new ConcurrentHashMap<>();
  private final Map<String, Problem> problems = new ConcurrentSkipListMap<>();

  private static final class History {
    final AtomicInteger samples = new AtomicInteger();
    private final Set<Integer> values = new HashSet<>();
    private final Set<Integer> visitors = new HashSet<>();

    /** Adds a sample, and tells whether the values have outgrown the visitors. */
    synchronized boolean multiplies(int value, int visitor) {
      values.add(value);
      visitors.add(visitor);
      return values.size() >= 2 * visitors.size() + ENOUGH;
    }
  }

  /** Looks at a value that is going into a key. The request state must be muted. */
  void sample(ThreadLocalField field, Object value, RequestState state) {
    History history = histories.computeIfAbsent(field.name, unused -> new History());
    if (history.samples.get() >= MAX_SAMPLES || problems.containsKey(field.name)) {
      return;
    }
    history.samples.incrementAndGet();
    Engine engine = state.engine();
    String digest = ContextKey.digestOf(engine, value);
    if (digest == null) {
      report(engine, Problem.noKey(field.name, value));
    } else if (state.web() != null && history.multiplies(digest.hashCode(), visitorOf(state))) {
      // Only in requests: a job that goes through all tenants is right to have many values.
      report(
          engine,
          new Problem(
              field.name,
              true,
              "It keeps taking new values for the same visitors, and each is another key for values,"
                  + " guest pages and the work that blocks skip.",
              "If nothing that is cached depends on it, as with a request id, list "
                  + field.fullName()
                  + " in dollhouse.shared-thread-locals."));
    }
  }

  private static int visitorOf(RequestState state) {
    return Objects.hashCode(
        ContextKey.digestOf(state.engine(), Arrays.asList(state.value(Input.HOST), state.user())));
  }

  void report(Engine engine, Problem problem) {
    if (problems.putIfAbsent(problem.threadLocal(), problem) == null) {
      engine.warn(
          problem,
          () ->
              "The thread-local "
                  + problem.threadLocal()
                  + " costs hits. "
                  + problem.cause()
                  + ' '
                  + problem.fix());
    }
  }

  List<Problem> problems() {
    return List.copyOf(problems.values());
  }
}
