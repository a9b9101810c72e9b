package dev.dollhouse.engine;

import dev.dollhouse.store.Input;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** All that the application has read from one request, in case a block has to be narrowed. */
final class Trail {
  private static final int MAX_INPUTS = 256;

  private final Set<Input> inputs = new HashSet<>();
  private volatile boolean incomplete;

  synchronized void add(Input input) {
    if (inputs.size() < MAX_INPUTS) {
      inputs.add(input);
    } else {
      incomplete = true;
    }
  }

  /** Notes that an input, or with null every one, no longer has the value that was read. */
  synchronized void overwrite(@Nullable Input input) {
    if (input == null || inputs.contains(input)) {
      incomplete = true;
    }
  }

  /** Tells whether reading the inputs again could miss something that the application used. */
  boolean isIncomplete() {
    return incomplete;
  }

  synchronized Set<Input> inputs() {
    return Set.copyOf(inputs);
  }
}
