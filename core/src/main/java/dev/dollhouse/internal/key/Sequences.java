package dev.dollhouse.internal.key;

import java.lang.reflect.Array;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Enumeration;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lists the items of whatever a template may loop over. */
public final class Sequences {
  private Sequences() {}

  /** Returns the items; null has none, and a value that is no sequence is its own only item. */
  public static List<@Nullable Object> itemsOf(@Nullable Object value) {
    if (value instanceof Collection<?> collection) {
      return new ArrayList<>(collection);
    }
    List<@Nullable Object> items = new ArrayList<>();
    if (value instanceof Map<?, ?> map) {
      items.addAll(map.entrySet());
    } else if (value instanceof Iterable<?> iterable) {
      iterable.forEach(items::add);
    } else if (value instanceof Iterator<?> iterator) {
      iterator.forEachRemaining(items::add);
    } else if (value instanceof Enumeration<?> enumeration) {
      enumeration.asIterator().forEachRemaining(items::add);
    } else if (value instanceof Stream<?> stream) {
      stream.forEachOrdered(items::add);
    } else if (value != null) {
      items.addAll(value.getClass().isArray() ? ofArray(value) : List.of(value));
    }
    return items;
  }

  /** Returns a view of an array of any component type. */
  static List<?> ofArray(Object array) {
    return new AbstractList<Object>() {
      @Override
      public Object get(int index) {
        return Array.get(array, index);
      }

      @Override
      public int size() {
        return Array.getLength(array);
      }
    };
  }
}
