package dev.dollhouse.internal.key;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.dollhouse.internal.key.Property.Role;
import dev.dollhouse.internal.key.Shape.Kind;
import java.util.ArrayList;
import java.util.ConcurrentModificationException;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Encodes values, with all that they hold, as bytes. Not thread-safe.
 *
 * <p>It writes an identity and a version, which {@link KeyBuilder} explains. A model or entity adds
 * to both, and any other value only to the identity. Every value starts with a type mark and
 * carries its length, so no two sequences of values encode alike.
 */
public final class KeyWriter {
  /** The most values, and the most characters, that one keyable value may hold. */
  public static final int MAX_VALUES = 100_000;

  private static final int MAX_CHARS = 8_000_000;

  private static final int MAX_DEPTH = 100;

  private final Shapes shapes;
  private final KeyBuffer identity = new KeyBuffer();
  private final KeyBuffer version = new KeyBuffer();
  private final List<Object> path = new ArrayList<>();
  private final IdentitySet entities = new IdentitySet();

  /** Null, except while {@link #wholeValue} follows an entity's associations. */
  private @Nullable Predicate<Object> unloaded;

  private int valuesLeft;
  private int charsLeft;

  public KeyWriter(Shapes shapes) {
    this.shapes = shapes;
  }

  /** Empties the writer. */
  public void clear() {
    identity.clear();
    version.clear();
  }

  public void key(Key key) {
    byte[] bytes = ((EncodedKey) key).bytes;
    identity.put('k', bytes.length);
    identity.putWords(bytes);
  }

  /** Writes a value. If it is opaque, writes nothing and returns false. */
  public boolean value(@Nullable Object value) {
    return write(value, false);
  }

  /**
   * Writes a value of a {@code key} attribute. There, a bean with an id and a version counts as a
   * model.
   */
  public boolean namedValue(@Nullable Object value) {
    return write(value, true);
  }

  /**
   * Writes a value for code that may read any of it, so an entity counts with its loaded
   * associations.
   *
   * @param unloaded tells which proxies and collections are to count by their id alone
   */
  boolean wholeValue(@Nullable Object value, Predicate<Object> unloaded) {
    this.unloaded = unloaded;
    try {
      return write(value, false);
    } finally {
      this.unloaded = null;
      entities.clear();
    }
  }

  public Key identity() {
    return identity.toKey();
  }

  public Key version() {
    return version.toKey();
  }

  private boolean write(@Nullable Object value, boolean named) {
    valuesLeft = MAX_VALUES;
    charsLeft = MAX_CHARS;
    return attempt(value, identity, named);
  }

  private boolean attempt(@Nullable Object value, KeyBuffer out, boolean named) {
    int identityLength = identity.length();
    int versionLength = version.length();
    int depth = path.size();
    boolean keyable;
    try {
      keyable = put(value, out, named);
    } catch (ConcurrentModificationException e) {
      keyable = false;
    } finally {
      while (path.size() > depth) {
        path.remove(path.size() - 1);
      }
    }
    if (!keyable) {
      identity.truncate(identityLength);
      version.truncate(versionLength);
    }
    return keyable;
  }

  private boolean put(@Nullable Object value, KeyBuffer out, boolean named) {
    if (value instanceof String text) {
      if (text.length() > charsLeft) {
        return false;
      }
      charsLeft -= text.length();
      out.putText(text);
    } else if (value instanceof Long number) {
      out.putLong(number);
    } else if (value instanceof Integer number) {
      out.put('i', number);
    } else if (value instanceof Boolean flag) {
      out.put('b', flag ? 1 : 0);
    } else if (value == null) {
      out.put('n', 0);
    } else if (!putObject(value, out, named)) {
      return false;
    }
    return --valuesLeft >= 0;
  }

  private boolean putObject(Object value, KeyBuffer out, boolean named) {
    Shape shape = shapes.of(value.getClass());
    return shape.kind() == Kind.MODEL
        ? putModel(value, shape, out)
        : putOther(value, shape, out, named);
  }

  private boolean putModel(Object value, Shape shape, KeyBuffer out) {
    ModelType<?> model = requireNonNull(shape.model());
    Object id = model.idOf(value);
    start(shape, out);
    return id != null
        && id != value
        && put(id, out, false)
        && putVersion(value, model.versionOf(value));
  }

  private boolean putOther(Object value, Shape shape, KeyBuffer out, boolean named) {
    switch (shape.kind()) {
      case OPAQUE -> {
        return false;
      }
      case LAZY -> {
        if (unloaded != null && unloaded.test(value)) {
          out.put('u', 0);
          return put(Lazy.address(value), out, false);
        }
        Object loaded = Lazy.loaded(value);
        return loaded != null && putObject(loaded, out, named);
      }
      case WATCHED -> {
        out.put('w', 0);
        return true;
      }
      case SCALAR -> {
        start(shape, out);
        requireNonNull(shape.encoder()).accept(value, out);
        return true;
      }
      default -> {
        for (int i = 0; i < path.size(); i++) {
          if (path.get(i) == value) {
            out.put('^', i);
            return true;
          }
        }
        path.add(value);
        start(shape, out);
        boolean keyable = path.size() <= MAX_DEPTH && putContent(value, shape, out, named);
        path.remove(path.size() - 1);
        return keyable;
      }
    }
  }

  private boolean putVersion(Object model, @Nullable Object value) {
    if (value instanceof Number) {
      return put(value, version, false);
    }
    // A version that is an object may hold other models, and through them this one.
    path.add(model);
    boolean keyable = path.size() <= MAX_DEPTH && put(value, version, false);
    path.remove(path.size() - 1);
    return keyable;
  }

  private static void start(Shape shape, KeyBuffer out) {
    out.put('o', shape.typeId());
  }

  private boolean putContent(Object value, Shape shape, KeyBuffer out, boolean named) {
    return switch (shape.kind()) {
      case ENTITY -> putEntity(value, shape, out);
      case BEAN ->
          (named && shape.has(Role.VERSION) && Identities.of(shapes, value, shape) != null)
              ? putNamedBean(value, shape, out)
              : putFields(value, shape, out);
      default ->
          !CollectionViews.hidesUnloaded(shapes, value)
              && putFields(value, shape, out)
              && putElements(value, shape, out, named);
    };
  }

  private boolean putFields(Object bean, Shape shape, KeyBuffer out) {
    List<Property> properties = shape.properties();
    for (int i = 0; i < properties.size(); i++) {
      Property property = properties.get(i);
      if (property.isWholeNumber()) {
        out.putLong(property.numberOf(bean));
        valuesLeft--;
      } else if (!put(property.of(bean), out, false)) {
        return false;
      }
    }
    return true;
  }

  private boolean putElements(Object container, Shape shape, KeyBuffer out, boolean named) {
    for (Object element : shape.elements(container)) {
      if (!put(element, out, named)) {
        return false;
      }
    }
    out.put(']', 0);
    return true;
  }

  private boolean putNamedBean(Object bean, Shape shape, KeyBuffer out) {
    out.put('B', 0);
    for (Property property : shape.properties()) {
      Object value = property.of(bean);
      if (property.role() == Role.SIMPLE) {
        putVersionIfKeyable(value);
      } else if (!put(value, property.role() == Role.ID ? out : version, false)) {
        return false;
      }
    }
    return true;
  }

  /**
   * Writes an entity. Its simple properties go in the version even if it has a {@code @Version}.
   * That number stays the same when a data binder writes one visitor's text into a loaded entity.
   */
  private boolean putEntity(Object entity, Shape shape, KeyBuffer out) {
    Object id = Identities.of(shapes, entity, shape);
    if (id == null || !put(id, out, false)) {
      return false;
    } else if (unloaded != null && !entities.add(entity)) {
      return true;
    }
    boolean versioned = shape.has(Role.VERSION);
    for (Property property : shape.properties()) {
      Object value = property.of(entity);
      boolean keyable =
          switch (property.role()) {
            case ID -> true;
            case TO_MANY -> unloaded == null || put(value, out, false);
            case TRANSIENT -> put(value, out, false);
            case VERSION -> put(value, version, false);
            case TO_ONE ->
                unloaded != null
                    ? put(value, out, false)
                    : put(value == null ? null : Identities.of(shapes, value), version, false);
            case SIMPLE -> putVersionIfKeyable(value) || versioned;
            case BULKY -> versioned || put(value, version, false);
          };
      if (!keyable) {
        return false;
      }
    }
    return true;
  }

  @CanIgnoreReturnValue
  private boolean putVersionIfKeyable(@Nullable Object value) {
    boolean keyable =
        value instanceof String ? put(value, version, false) : attempt(value, version, false);
    if (!keyable) {
      version.put('?', 0);
    }
    return keyable;
  }
}
