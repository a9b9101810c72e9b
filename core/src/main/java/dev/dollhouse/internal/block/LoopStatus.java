package dev.dollhouse.internal.block;

import static java.util.Objects.requireNonNull;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The status variable of a cached loop, with the properties of Thymeleaf's and JSTL's own. */
public final class LoopStatus {
  private final Function<String, @Nullable Object> properties;

  /** Wraps a function from the name of a property to its value. */
  public LoopStatus(Function<String, @Nullable Object> properties) {
    this.properties = properties;
  }

  /** Returns the status of one item, in a loop whose size may be unknown. */
  public static LoopStatus of(
      int index, @Nullable Integer size, boolean last, @Nullable Object current) {
    return new LoopStatus(
        name ->
            switch (name) {
              case "index" -> index;
              case "count" -> index + 1;
              case "size" -> size;
              case "odd" -> index % 2 == 0;
              case "first" -> index == 0;
              case "last" -> last;
              case "current" -> current;
              default -> null;
            });
  }

  public @Nullable Object property(String name) {
    return properties.apply(name);
  }

  public int getIndex() {
    return (Integer) requireNonNull(property("index"));
  }

  public int getCount() {
    return (Integer) requireNonNull(property("count"));
  }

  public boolean hasSize() {
    return getSize() != null;
  }

  public @Nullable Integer getSize() {
    return (Integer) property("size");
  }

  public @Nullable Object getCurrent() {
    return property("current");
  }

  public boolean isOdd() {
    return Boolean.TRUE.equals(property("odd"));
  }

  public boolean isEven() {
    return !isOdd();
  }

  public boolean isFirst() {
    return Boolean.TRUE.equals(property("first"));
  }

  public boolean isLast() {
    return Boolean.TRUE.equals(property("last"));
  }

  @Override
  public String toString() {
    return "{index = "
        + getIndex()
        + ", count = "
        + getCount()
        + ", size = "
        + getSize()
        + ", current = "
        + getCurrent()
        + "}";
  }
}
