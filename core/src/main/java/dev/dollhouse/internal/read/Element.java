package dev.dollhouse.internal.read;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes one item from the list that {@link Inspection#ITEMS} gave. */
public record Element(int index) implements Operation {
  @Override
  public Kind kind() {
    return Kind.STATE;
  }

  @Override
  public @Nullable Object apply(Source source, @Nullable Object[] arguments) {
    return ((List<?>) requireNonNull(arguments[0])).get(index);
  }

  @Override
  public String describe(List<String> arguments) {
    return arguments.get(0) + "[]";
  }
}
