package dev.dollhouse.internal.key;

import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Looks behind the JDK's views, such as {@code Collections.unmodifiableList}, which an entity's
 * getter may put around a lazy collection. Any call on such a view would load it.
 */
public final class CollectionViews {
  private static final String VIEWS = "java.util.Collections$";
  private static final boolean HIBERNATE =
      CollectionViews.class.getResource("/org/hibernate/Hibernate.class") != null;

  private CollectionViews() {}

  /** Returns the Hibernate collection that a value is a view of, or null if there is none. */
  public static @Nullable Object lazyBehind(Shapes shapes, Object value) {
    if (!HIBERNATE || !isView(value) || isOfJdkCollection(value)) {
      return null;
    }
    try (var finder = new Finder(shapes)) {
      finder.writeObject(value);
      return finder.found;
    } catch (IOException e) {
      // Only a view that is not serializable gets here, and none of those is of a whole collection.
      return null;
    }
  }

  /** Tells whether a value is a view of a Hibernate collection that is not loaded. */
  static boolean hidesUnloaded(Shapes shapes, Object value) {
    Object lazy = lazyBehind(shapes, value);
    return lazy != null && Lazy.loaded(lazy) == null;
  }

  private static boolean isView(Object value) {
    String name = value.getClass().getName();
    return (value instanceof Collection || value instanceof Map)
        && name.startsWith(VIEWS)
        && (name.startsWith("Unmodifiable", VIEWS.length())
            || name.startsWith("Synchronized", VIEWS.length())
            || name.startsWith("Checked", VIEWS.length()));
  }

  /**
   * Rules out a view of an ordinary list or set cheaply, by the class of its spliterator. Asking
   * for one is safe: a Hibernate collection has the default spliterator, which loads nothing until
   * it is used.
   */
  private static boolean isOfJdkCollection(Object view) {
    if (!(view instanceof Collection<?> items)) {
      return false;
    }
    String spliterator = items.spliterator().getClass().getName();
    return spliterator.startsWith("java.util.ArrayList$")
        || spliterator.startsWith("java.util.HashMap$");
  }

  /**
   * Finds the collection behind a view. Reflection cannot read the view's fields, but serialization
   * passes each of them to {@link #replaceObject}. That returns null for all but views, so the
   * collection itself is never walked. The output is discarded.
   */
  private static final class Finder extends ObjectOutputStream {
    private final Shapes shapes;
    @Nullable Object found;

    Finder(Shapes shapes) throws IOException {
      super(OutputStream.nullOutputStream());
      this.shapes = shapes;
      enableReplaceObject(true);
    }

    @Override
    protected @Nullable Object replaceObject(Object value) {
      if (isView(value)) {
        return value;
      } else if (shapes.of(value.getClass()).kind() == Shape.Kind.LAZY) {
        found = value;
      }
      return null;
    }
  }

  /** Returns the Hibernate proxy or collection that a value is or is a view of, or else null. */
  public static @Nullable Object lazyIn(Shapes shapes, Object value) {
    return switch (shapes.of(value.getClass()).kind()) {
      case LAZY -> value;
      case COLLECTION, MAP -> lazyBehind(shapes, value);
      default -> null;
    };
  }
}
