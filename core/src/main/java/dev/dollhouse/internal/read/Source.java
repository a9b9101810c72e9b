package dev.dollhouse.internal.read;

import dev.dollhouse.internal.store.Input;
import org.jspecify.annotations.Nullable;

/** Gives an {@link Operation} the variables and the request of the current use of a block. */
public interface Source {
  /** Returns a variable, or a part of the request. */
  @Nullable Object read(Input input);

  /** Returns the adapter's own object for the view, which its operations need. */
  Object view();
}
