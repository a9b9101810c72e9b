package dev.dollhouse.key;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Says how to find the identity and version of every instance of a type. */
public record ModelType<T>(
    Class<T> type,
    Function<? super T, ? extends @Nullable Object> id,
    Function<? super T, ? extends @Nullable Object> version) {

  @Nullable Object idOf(Object model) {
    return id.apply(type.cast(model));
  }

  @Nullable Object versionOf(Object model) {
    return version.apply(type.cast(model));
  }
}
