package dev.dollhouse.internal.block;

import static java.util.Objects.requireNonNull;

import dev.dollhouse.internal.store.Input;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A loop's status variable. Inside a block it reports which of its properties are read, so that a
 * row that only asks for {@code odd} has two entries, not one for each position.
 */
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

  /** Returns a status that reports each read of this one, which a variable holds. */
  public LoopStatus reportingTo(RenderRecorder reads, String variable) {
    return new LoopStatus(
        name -> {
          Object value = property(name);
          reads.saw(new Input(Input.Kind.STATUS, variable + '.' + name));
          reads.shows(value);
          return value;
        });
  }

  /** Returns the property that a status input names. */
  public @Nullable Object read(Input input) {
    return property(input.name().substring(input.name().lastIndexOf('.') + 1));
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
