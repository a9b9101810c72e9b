package dev.dollhouse.internal.read;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The steps that read nothing. */
public enum Marker implements Operation {
  /** Takes an earlier result again, to key it or to note that it steers. */
  USE,
  /** Takes an earlier result again, to see whether it is the same object as another. */
  SHARE,
  /**
   * The template tests a value that a lookup does not read. Any value keyed so far may have decided
   * that test, so from here on they all count as steering.
   */
  HIDDEN_TEST,
  /** The only step of a tree's root. */
  START,
  /** The last step of every path. */
  END;

  @Override
  public Kind kind() {
    return Kind.STATE;
  }

  @Override
  public @Nullable Object apply(Source source, @Nullable Object[] arguments) {
    return this == USE || this == SHARE ? arguments[0] : null;
  }

  @Override
  public String describe(List<String> arguments) {
    return String.join("", arguments);
  }
}
