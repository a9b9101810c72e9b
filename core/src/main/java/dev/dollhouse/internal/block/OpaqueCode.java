package dev.dollhouse.internal.block;

import dev.dollhouse.internal.read.Operation;
import dev.dollhouse.internal.read.Source;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Code in a body whose reads cannot be recorded, such as a scriptlet. The entry is {@linkplain
 * Narrowing narrowed} to its visitor and URL, unless {@code ignore} has the name.
 *
 * @param description what it is, such as "a scriptlet"
 * @param hasUnseenVariables whether it can read variables that are in no key, so that its output
 *     may differ between two uses in one request
 */
public record OpaqueCode(String name, String description, boolean hasUnseenVariables)
    implements Operation {
  @Override
  public Kind kind() {
    return Kind.FIXED;
  }

  @Override
  public @Nullable Object apply(Source source, @Nullable Object[] arguments) {
    return null;
  }

  @Override
  public String describe(List<String> arguments) {
    return name;
  }

  NotCached reason() {
    return new NotCached.Unsupported(
        "`" + name + "` is " + description + ", which cannot be seen into",
        "Put what it depends on in key=\"…\" and add ignore=\"" + name + "\".");
  }
}
