package dev.dollhouse.internal.key;

import com.google.common.base.CharMatcher;
import dev.dollhouse.internal.key.Shape.Kind;
import java.util.ArrayList;
import java.util.Collection;
import java.util.ConcurrentModificationException;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Collects the tags, such as {@code product/42}, of the models in some values and of the loaded
 * models that those lead to. Loads nothing. Not thread-safe.
 */
public final class ModelTags {
  private static final int MAX_DEPTH = 12;
  private static final int MAX_OBJECTS = 200_000;
  private static final int MAX_ID_CHARS = 200;

  private final Shapes shapes;
  private Collection<String> tags;
  private final IdentitySet seen = new IdentitySet();
  private final List<Object> path = new ArrayList<>();

  /**
   * Whether the walk skipped a collection that {@linkplain #leadsBack leads back}. A walk from
   * another value must follow that collection, so the visited objects are then forgotten.
   */
  private boolean cutShort;

  private boolean tooDeep;

  /**
   * Replaces {@link #seen} once a walk has hit the depth limit. An object that was met near the
   * limit has to be walked again when it is met higher up, or what it leads to would get no tag.
   */
  private @Nullable IdentityHashMap<Object, Integer> depths;

  /** Adds what it finds to the given collection, which may get a tag more than once. */
  public ModelTags(Shapes shapes, Collection<String> tags) {
    this.shapes = shapes;
    this.tags = tags;
  }

  /** Forgets what it has met, and adds to another collection from now on. */
  public void restart(Collection<String> others) {
    tags = others;
    forget();
    path.clear();
  }

  private void forget() {
    seen.clear();
    depths = null;
    tooDeep = false;
  }

  /** Returns the tag of a model, proxy or bean with an id, or null if the value is none of them. */
  public static @Nullable String tagOf(Shapes shapes, Object value) {
    Shape shape = shapes.of(value.getClass());
    if (shape.kind() == Kind.LAZY) {
      Lazy.Reference reference = Lazy.reference(value);
      if (reference == null) {
        return null;
      }
      // A model that works out its own id is asked through the proxy.
      shape = shapes.of(reference.type());
      if (shape.kind() == Kind.ENTITY) {
        return tag(shapes, shape, Identities.ofIdentifier(shapes, shape, reference.id()));
      }
    }
    Object id = Identities.of(shapes, value, shape);
    return id == null ? null : tag(shapes, shape, id);
  }

  /** Like {@link #tagOf}, but gives null for a proxy that would have to be loaded to tell. */
  public static @Nullable String tagAsLoaded(Shapes shapes, Object value) {
    Lazy.Reference reference =
        shapes.of(value.getClass()).kind() == Kind.LAZY ? Lazy.reference(value) : null;
    if (reference == null) {
      return tagOf(shapes, value);
    }
    Object loaded = Lazy.loaded(value);
    if (loaded != null) {
      return tagOf(shapes, loaded);
    }
    Shape shape = shapes.of(reference.type());
    return shape.kind() == Kind.ENTITY ? tagOf(shapes, value) : null;
  }

  /** Returns the tag of the entity with an identifier, or null if the type works out its own id. */
  public static @Nullable String tagOfId(Shapes shapes, Class<?> type, Object identifier) {
    Shape shape = shapes.of(type);
    return shape.kind() == Kind.ENTITY
        ? tag(shapes, shape, Identities.ofIdentifier(shapes, shape, identifier))
        : null;
  }

  /** Returns the start of the tags of a type's models, such as {@code product/}. */
  public static String prefixOf(Shapes shapes, Class<?> type) {
    return shapes.of(type).tagPrefix();
  }

  /** Returns the tag of what depends on all of a type's models, such as {@code product}. */
  public static String typeTagOf(Shapes shapes, Class<?> type) {
    return CharMatcher.is('/').trimTrailingFrom(prefixOf(shapes, type));
  }

  /**
   * Returns the text that ends the tag of a cached value, as {@code 42} does in {@code prices/42}.
   * A model is named by its own tag, without its version.
   */
  public static String nameOf(Shapes shapes, @Nullable Object key) {
    if (key == null) {
      return "null";
    }
    Shape shape = shapes.of(key.getClass());
    String tag =
        shape.kind() == Kind.BEAN && !shape.has(Property.Role.VERSION) ? null : tagOf(shapes, key);
    return tag != null ? tag : textOf(shapes, key);
  }

  private static String tag(Shapes shapes, Shape shape, Object id) {
    return id instanceof Long || id instanceof Integer
        ? shape.tagPrefix() + ((Number) id).longValue()
        : shape.tagPrefix() + textOf(shapes, id);
  }

  private static String textOf(Shapes shapes, Object id) {
    String text;
    if (id instanceof String
        || (shapes.of(id.getClass()).kind() == Kind.SCALAR && !(id instanceof byte[]))) {
      text = id instanceof Enum<?> constant ? constant.name() : id.toString();
    } else {
      text = null;
    }
    if (text == null || text.length() > MAX_ID_CHARS) {
      var writer = new KeyWriter(shapes);
      text = writer.namedValue(id) ? writer.identity().toString() : "?";
    }
    return TextNormalizer.fold(text);
  }

  public void collect(@Nullable Object value) {
    try {
      visit(value);
      if (tooDeep && depths == null) {
        depths = new IdentityHashMap<>();
        visit(value);
      }
    } catch (ConcurrentModificationException e) {
      // Another thread is changing the collection. That writer purges the model that owns the
      // collection, and the owner has been tagged already.
      path.clear();
    }
    if (cutShort) {
      cutShort = false;
      forget();
    }
  }

  private void visit(@Nullable Object value) {
    if (value == null
        || value instanceof String
        || value instanceof Number
        || value instanceof Boolean) {
      return;
    }
    Shape shape = shapes.of(value.getClass());
    if (shape.kind() == Kind.LAZY) {
      visit(Lazy.loaded(value));
    } else if (shape.holdsValues() && enters(value)) {
      Object id = Identities.of(shapes, value, shape);
      if (id != null) {
        tags.add(tag(shapes, shape, id));
      }
      path.add(value);
      for (int i = 0; i < shape.links().size(); i++) {
        visit(shape.links().get(i).of(value));
      }
      if (shape.isContainer() && !CollectionViews.hidesUnloaded(shapes, value)) {
        visitElements(shape.elements(value));
      }
      path.remove(path.size() - 1);
    }
  }

  /** Tells whether to walk a value: once, or again if it is now nearer to the start. */
  private boolean enters(Object value) {
    if (path.size() >= MAX_DEPTH) {
      tooDeep = true;
      return false;
    } else if (depths == null) {
      return seen.size() < MAX_OBJECTS && seen.add(value);
    }
    Integer before = depths.get(value);
    if (before == null ? depths.size() >= MAX_OBJECTS : before <= path.size()) {
      return false;
    }
    depths.put(value, path.size());
    return true;
  }

  private void visitElements(Iterable<?> elements) {
    if (leadsBack(elements)) {
      cutShort = true;
    } else {
      for (Object element : elements) {
        visit(element);
      }
    }
  }

  /**
   * Tells whether the elements hold an object that the walk came through, as the reviews of a
   * review's product do. Following them would tag every model with all its siblings.
   */
  private boolean leadsBack(Iterable<?> elements) {
    if (path.size() > 2) {
      for (Object element : elements) {
        for (Object ancestor : path) {
          if (ancestor == element) {
            return true;
          }
        }
      }
    }
    return false;
  }
}
