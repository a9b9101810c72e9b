package dev.dollhouse.internal.block;

import dev.dollhouse.internal.read.Source;
import dev.dollhouse.internal.store.Input;
import org.jspecify.annotations.Nullable;

/**
 * The {@link Source} for one use of a block. It reads each input from the scope, the request or
 * {@link Narrowing}.
 */
final class ScopeSource implements Source {
  private final Engine engine;
  private final RequestState state;
  private final @Nullable Block block;
  private Scope scope;
  private @Nullable Input narrowedBy;

  ScopeSource(Engine engine, RequestState state, @Nullable Block block, Scope scope) {
    this.engine = engine;
    this.state = state;
    this.block = block;
    this.scope = scope;
  }

  /** Goes on to the next item of a loop. */
  void moveTo(Scope item) {
    scope = item;
  }

  /** Returns the input of {@link Narrowing} that has been read, or null if none has. */
  @Nullable Input narrowedBy() {
    return narrowedBy;
  }

  /** The request state must be muted. */
  @Override
  public @Nullable Object read(Input input) {
    if (input.kind() == Input.Kind.VARIABLE) {
      return scope.read(input);
    } else if (block != null && Narrowing.isOne(input)) {
      narrowedBy = Narrowing.VISITOR_ONCE.equals(narrowedBy) ? narrowedBy : input;
      return block.narrowing.read(state, scope, input);
    }
    Object value = state.value(engine, scope, input);
    return input.kind().isIgnorable() && input.kind() != Input.Kind.BINDING
        ? value
        : scope.keyable(value);
  }

  @Override
  public Scope view() {
    return scope;
  }
}
