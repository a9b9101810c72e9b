package dev.dollhouse.internal.block;

import com.google.common.collect.ConcurrentHashMultiset;
import com.google.common.collect.Multiset;
import dev.dollhouse.internal.finding.FindingKind;
import dev.dollhouse.internal.key.Shape;
import dev.dollhouse.internal.read.InputRead;
import dev.dollhouse.internal.read.Operation;
import dev.dollhouse.internal.read.Service;
import dev.dollhouse.internal.read.Step;
import dev.dollhouse.internal.read.Trace;
import dev.dollhouse.internal.store.Input;
import java.security.Principal;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** Warns once of each call that a block's hits repeat although it runs SQL or is slow. */
final class CostlyCalls {
  private static final long SLOW_MILLIS = 10;

  /** One slow call may be a pause of the JVM. */
  private static final int SLOW_CALLS = 3;

  private static final int MEASURED_AT_FIRST = 256;

  private final Block block;
  private final Multiset<Operation> slow = ConcurrentHashMultiset.create();
  private final Set<Operation> reported = ConcurrentHashMap.newKeySet();

  /** The calls that a render has seen ask who the visitor is. */
  private final Set<Operation> personal = ConcurrentHashMap.newKeySet();

  /** How many calls have been timed so far. A race only times one more. */
  private int measured;

  CostlyCalls(Block block) {
    this.block = block;
  }

  /** Tells whether to time the next call: each of the first, and then a few. */
  boolean measuresNext() {
    if (measured < MEASURED_AT_FIRST) {
      measured++;
      return true;
    }
    return ThreadLocalRandom.current().nextInt(MEASURED_AT_FIRST) == 0;
  }

  void markPersonal(Operation call) {
    personal.add(call);
  }

  /**
   * Notes a call that a lookup has made, and warns if it is costly. Its step is not in the trace
   * yet.
   */
  void note(Scope scope, Trace trace, Step step, boolean ranSql, long millis) {
    Operation operation = step.operation();
    boolean costly = ranSql || (millis >= SLOW_MILLIS && slow.add(operation, 1) + 1 >= SLOW_CALLS);
    // A lazy value that hits have to load has a warning of its own.
    if (costly && operation != LazyValue.Read.LOAD && reported.add(operation)) {
      String call = trace.describe(step, trace.size());

      block.advise(
          FindingKind.COSTLY_CALL,
          call,
          "calls `" + call + "` on every hit, and that " + (ranSql ? "runs SQL" : "is slow"),
          fix(scope, trace, step));
    }
  }

  private String fix(Scope scope, Trace trace, Step step) {
    int root = trace.rootOf(step, trace.size());
    String name =
        root == trace.size()
            ? null
            : serviceName(scope, trace.step(root).operation(), trace.result(root));
    String fix =
        "Make the call cheaper. Or, if its result may stay until the ttl ends or a purge, move it into a cache.lazy(() -> …) in the controller, which a hit does not load.";
    if (name == null) {
      return fix;
    }
    return personal.contains(step.operation())
        ? fix
            + " It depends on the visitor, so vary=\"user\" skips it too; add that only if the results of all the block's calls on beans may stay as long."
        : fix
            + " Add ignore=\""
            + name
            + "\" instead only if all the block's calls on it give the same for everyone, and may stay as long.";
  }

  /** Returns the name of a service or class that all visitors share, or null for anything else. */
  private @Nullable String serviceName(Scope scope, Operation root, @Nullable Object value) {
    Environment environment = block.engine.environment();
    if (value == null || value instanceof Principal || environment.isScoped(value)) {
      return null;
    } else if (root instanceof Service service) {
      return service.isScoped() ? null : service.name();
    } else if (root instanceof InputRead read) {
      Input input = read.input();
      boolean isService =
          environment.isService(value)
              || block.engine.shapes.of(value.getClass()).kind() == Shape.Kind.OPAQUE;
      boolean isShared =
          input.kind() != Input.Kind.SESSION_ATTRIBUTE && input.kind() != Input.Kind.SELECTION;
      return isService && isShared && !scope.isOfItem(input) ? input.variable() : null;
    }
    return value instanceof Class<?> type ? type.getSimpleName() : null;
  }
}
