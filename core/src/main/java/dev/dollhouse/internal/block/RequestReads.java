package dev.dollhouse.internal.block;

import dev.dollhouse.internal.store.Input;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What {@link Narrowing} needs to know of one request: every input that the application has read,
 * and which narrowed blocks the request has used.
 */
final class RequestReads {
  private static final int MAX_INPUTS = 256;

  private final Set<Input> inputs = new HashSet<>();
  private volatile boolean incomplete;

  /** The narrowed blocks that the request has met. Only its own thread uses this. */
  private List<Narrowing> narrowed = List.of();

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

  /** Returns those of the inputs that a narrowed key must hold. */
  Set<Input> narrowing(WebRequest request, VisitorSettings visitors) {
    return inputs().stream()
        .map(input -> request.narrowingFor(input, visitors))
        .filter(Objects::nonNull)
        .collect(Collectors.toSet());
  }

  private synchronized Set<Input> inputs() {
    return Set.copyOf(inputs);
  }

  boolean metNarrowed(Narrowing block) {
    return narrowed.contains(block);
  }

  void meetNarrowed(Narrowing block) {
    narrowed = narrowed.isEmpty() ? new ArrayList<>() : narrowed;
    narrowed.add(block);
  }
}
