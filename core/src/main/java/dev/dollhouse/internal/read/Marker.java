package dev.dollhouse.internal.read;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The steps that read nothing. */
public enum Marker implements Operation {
  /** Takes an earlier result again, to key it or to note that it steers. */
  USE,
  /** Takes an earlier result again, to see whether it is the same object as another. */
  SHARE,
  /** The template tests something that is not repeated, so any value keyed so far may steer it. */
  HIDDEN_TEST,
  /** Stands before every path. */
  START,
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
