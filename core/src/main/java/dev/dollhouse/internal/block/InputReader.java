package dev.dollhouse.internal.block;

import dev.dollhouse.internal.store.Input;
import org.jspecify.annotations.Nullable;

/**
 * Reads the inputs that do not come from the view: the user, roles, key parts, context and parts of
 * the request.
 */
public final class InputReader {
  private final Engine engine;

  InputReader(Engine engine) {
    this.engine = engine;
  }

  /** Returns the value for a key. The request state must be muted. */
  public @Nullable Object read(RequestState state, Input input) {
    return switch (input.kind()) {
      case USER -> CurrentUser.user(state, engine);
      case PRINCIPAL -> CurrentUser.principal(state, engine);
      case ROLES -> CurrentUser.roles(state, engine);
      case TOKEN -> state.tokenKind(input.name());
      case PART -> state.part(engine, input.name());
      case CONTEXT -> context(state, input);
      default -> state.value(input);
    };
  }

  private @Nullable Object context(RequestState state, Input input) {
    Environment environment = engine.environment();
    if (input.equals(Input.TENANCY)) {
      return environment.tenancy(state);
    } else if (input.equals(Input.THREAD_LOCALS)) {
      return environment.threadLocals(state, true);
    } else if (input.equals(Input.LOCALE)) {
      return environment.locale();
    }
    throw new IllegalArgumentException(input + " is not a part of the context");
  }
}
