package dev.dollhouse.internal.read;

import dev.dollhouse.internal.store.Input;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a variable or a part of the request.
 *
 * @param whole whether it is keyed by its whole value and nothing else is read from it
 */
public record InputRead(Input input, boolean whole) implements Operation {
  @Override
  public Kind kind() {
    return Kind.INPUT;
  }

  @Override
  public @Nullable Object apply(Source source, @Nullable Object[] arguments) {
    return source.read(input);
  }

  @Override
  public String describe(List<String> arguments) {
    return input.label();
  }

  /** Returns the inputs that a trace has read. */
  public static Stream<Input> allIn(Trace trace) {
    return IntStream.range(0, trace.size())
        .mapToObj(position -> trace.step(position).operation())
        .filter(InputRead.class::isInstance)
        .map(read -> ((InputRead) read).input());
  }
}
