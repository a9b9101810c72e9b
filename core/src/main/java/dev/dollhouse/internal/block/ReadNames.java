package dev.dollhouse.internal.block;

import static java.util.Objects.requireNonNullElse;

import dev.dollhouse.internal.key.Shape;
import dev.dollhouse.internal.read.Operation;
import dev.dollhouse.internal.read.Result;
import dev.dollhouse.internal.read.Service;
import java.security.Principal;
import java.util.Set;
import java.util.TreeSet;

/**
 * The reads of one render that make a change to the block's {@code key} or {@code vary} risky. Dev
 * mode consults them before it advises such a change.
 *
 * @param skipped the values that a hit does not look into: those that {@code ignore} names, lazy
 *     values and the {@code models}. A part of {@code key} or {@code vary} may be all that covers
 *     their content.
 * @param models the models that are keyed by id and version
 * @param serviceCalls the calls that a hit repeats, and that {@code vary="user"} would make it skip
 */
public record ReadNames(Set<String> skipped, Set<String> models, Set<String> serviceCalls) {
  /** The request state must be muted. */
  static ReadNames of(BlockRender render) {
    Engine engine = render.block.engine;
    ReadRecorder reads = render.recorder().reads();
    Set<String> skipped = new TreeSet<>(render.block.spec.ignore());
    skipped.addAll(requireNonNullElse(reads.rules().ignoredNames, Set.of()));
    Set<String> models = new TreeSet<>();
    Set<String> serviceCalls = new TreeSet<>();
    for (Result result : reads.keys().written().keyed()) {
      Object value = result.value();
      if (result.operation() == LazyValue.Read.KEY) {
        skipped.add(result.describe());
      } else if (value != null && engine.shapes.isModel(value)) {
        models.add(result.describe());
      }
      if (callsService(engine, result)) {
        serviceCalls.add(result.describe());
      }
    }
    skipped.addAll(models);
    return new ReadNames(skipped, models, serviceCalls);
  }

  private static boolean callsService(Engine engine, Result result) {
    Operation operation = result.operation();
    return (operation != null
            && operation.kind() == Operation.Kind.CODE
            && (!operation.hasTarget() || isService(engine, result.root())))
        || result.arguments().stream().anyMatch(argument -> callsService(engine, argument));
  }

  private static boolean isService(Engine engine, Result root) {
    Object value = root.value();
    if (value == null || value instanceof Principal || engine.environment().isScoped(value)) {
      return false;
    }
    return root.operation() instanceof Service
        || value instanceof Class
        || engine.environment().isService(value)
        || engine.shapes.of(value.getClass()).kind() == Shape.Kind.OPAQUE;
  }
}
