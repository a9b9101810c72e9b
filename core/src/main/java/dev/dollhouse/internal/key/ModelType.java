package dev.dollhouse.internal.key;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Says how to find the identity and version of every instance of a type. */
public record ModelType<T>(
    Class<T> type,
    Function<? super T, ? extends @Nullable Object> id,
    Function<? super T, ? extends @Nullable Object> version) {
  @Nullable Object idOf(Object model) {
    return id.apply(typed(model));
  }

  @Nullable Object versionOf(Object model) {
    return version.apply(typed(model));
  }

  /** The model's shape has been matched to this type, so checking again would only cost time. */
  @SuppressWarnings("unchecked")
  private T typed(Object model) {
    return (T) model;
  }
}
