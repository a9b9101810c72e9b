package dev.dollhouse.internal.read;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives a literal or a class, for a read that takes it as an argument. */
public record Constant(@Nullable Object value) implements Operation {
  @Override
  public Kind kind() {
    return Kind.FIXED;
  }

  @Override
  public @Nullable Object apply(Source source, @Nullable Object[] arguments) {
    return value;
  }

  @Override
  public String describe(List<String> arguments) {
    return value instanceof Class<?> type
        ? type.getSimpleName()
        : value instanceof String ? "'" + value + "'" : String.valueOf(value);
  }

  @Override
  public String toString() {
    return value == null
        ? "null"
        : value.getClass().getName()
            + ' '
            + (value instanceof Enum<?> named ? named.name() : value);
  }
}
