package dev.dollhouse.internal.block;

import dev.dollhouse.internal.store.Input;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The scope in which a value's or a lazy value's loader is recorded. It has no variables. */
enum LoaderScope implements Scope {
  INSTANCE;

  @Override
  public @Nullable Object read(Input input) {
    return null;
  }

  @Override
  public boolean repeatsCalls() {
    return false;
  }

  @Override
  public List<Object> key() {
    return List.of();
  }
}
