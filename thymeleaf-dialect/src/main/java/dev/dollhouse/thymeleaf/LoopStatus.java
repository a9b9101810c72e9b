package dev.dollhouse.thymeleaf;

import static java.util.Objects.requireNonNull;

import dev.dollhouse.engine.Reads;
import dev.dollhouse.store.Input;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.thymeleaf.engine.IterationStatusVar;

/**
 * A loop's status variable, with the properties of Thymeleaf's own. Inside a block it reports which
 * of them are read, so that a row that only asks for {@code odd} has two entries, not one for each
 * position. Public only so that expressions can reach it.
 */
public final class LoopStatus {
  private final Function<String, @Nullable Object> properties;

  private LoopStatus(Function<String, @Nullable Object> properties) {
    this.properties = properties;
  }

  static LoopStatus of(Loop.Items items, int index) {
    int count = items.values().size();
    return new LoopStatus(
        name ->
            property(
                name,
                index,
                items.sized() ? count : null,
                index == count - 1,
                items.values().get(index)));
  }

  static boolean isStatus(@Nullable Object value) {
    return value instanceof LoopStatus || value instanceof IterationStatusVar;
  }

  /** Returns a status that reports each read of the one in a variable. */
  static LoopStatus watched(Object status, String variable, Reads reads) {
    return new LoopStatus(
        name -> {
          Object value = property(status, name);
          reads.saw(new Input(Input.Kind.STATUS, variable + '.' + name));
          reads.shows(value);
          return value;
        });
  }

  /** Returns a property of a status, or the value itself if it is none. */
  static @Nullable Object property(@Nullable Object status, String name) {
    if (status instanceof IterationStatusVar own) {
      boolean last = own.hasSize() && own.isLast();
      return property(name, own.getIndex(), own.getSize(), last, own.getCurrent());
    }
    return status instanceof LoopStatus ours ? ours.properties.apply(name) : status;
  }

  private static @Nullable Object property(
      String name, int index, @Nullable Integer size, boolean last, @Nullable Object current) {
    return switch (name) {
      case "index" -> index;
      case "size" -> size;
      case "odd" -> index % 2 == 0;
      case "first" -> index == 0;
      case "last" -> last;
      default -> current;
    };
  }

  public int getIndex() {
    return (Integer) requireNonNull(properties.apply("index"));
  }

  public int getCount() {
    return getIndex() + 1;
  }

  public boolean hasSize() {
    return getSize() != null;
  }

  public @Nullable Integer getSize() {
    return (Integer) properties.apply("size");
  }

  public @Nullable Object getCurrent() {
    return properties.apply("current");
  }

  public boolean isOdd() {
    return Boolean.TRUE.equals(properties.apply("odd"));
  }

  public boolean isEven() {
    return !isOdd();
  }

  public boolean isFirst() {
    return Boolean.TRUE.equals(properties.apply("first"));
  }

  public boolean isLast() {
    return Boolean.TRUE.equals(properties.apply("last"));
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
