package dev.dollhouse.jsp;

import dev.dollhouse.internal.read.Operation;
import dev.dollhouse.internal.read.Source;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Converts a value to the type of an attribute or parameter, by the rules of EL. */
record Conversion(Class<?> type, Kind kind) implements Operation {
  @Override
  public @Nullable Object apply(Source source, @Nullable Object[] arguments) {
    return BlockContext.elContextOf(source).convertToType(arguments[0], type);
  }

  @Override
  public String describe(List<String> arguments) {
    return arguments.get(0);
  }
}
