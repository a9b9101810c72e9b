package dev.dollhouse.internal.block;

import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.thymeleaf.context.ILazyContextVariable;

/** A lazy value that Thymeleaf loads by itself, with or without the dialect. */
final class ThymeleafLazyValue<T extends @Nullable Object> extends LazyValue<T>
    implements ILazyContextVariable<T> {
  private ThymeleafLazyValue(Engine engine, Callable<? extends T> loader) {
    super(engine, loader);
  }

  /** Declares the superclass, so that verifying the caller does not need Thymeleaf. */
  static <T extends @Nullable Object> LazyValue<T> create(
      Engine engine, Callable<? extends T> loader) {
    return new ThymeleafLazyValue<>(engine, loader);
  }

  @Override
  public T getValue() {
    return forView();
  }
}
