package dev.dollhouse.key;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.dollhouse.key.Property.Role;
import java.util.ArrayList;
import java.util.ConcurrentModificationException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes values into an identity, which picks an entry's slot, and a version, which is kept in the
 * entry. A model adds to both, so that an edit overwrites its slot; anything else is all identity.
 *
 * <p>Every value starts with a mark and carries its length, so no two sequences of values encode
 * alike. Not thread-safe.
 */
public final class KeyWriter {
  /** The most values, and the most characters, that one keyable value may hold. */
  public static final int MAX_VALUES = 100_000;

  private static final int MAX_CHARS = 8_000_000;
  private static final int FIRST_MARK = 128;
  private static final int MAX_DEPTH = 100;

  private static final int MAX_PREFIX_CHARS = 256;

  private final Shapes shapes;
  private final KeyBuffer identity = new KeyBuffer();
  private final KeyBuffer version = new KeyBuffer();
  private final List<Object> path = new ArrayList<>();
  private int identityPrefix;
  private int versionPrefix;
  private int budget;

  public KeyWriter(Shapes shapes) {
    this.shapes = shapes;
  }

  /** Empties the writer. */
  public void clear() {
    identity.truncate(0);
    version.truncate(0);
  }

  /** Keeps what was written so far as the start of the keys that follow. */
  public void keepAsPrefix() {
    identity.shortenTo(MAX_PREFIX_CHARS);
    version.shortenTo(MAX_PREFIX_CHARS);
    identityPrefix = identity.length();
    versionPrefix = version.length();
  }

  /** Drops what was written after the prefix. */
  public void rewind() {
    identity.truncate(identityPrefix);
    version.truncate(versionPrefix);
  }

  /** Writes a number that means something to the caller alone. */
  public void mark(int mark) {
    identity.put((char) (FIRST_MARK + mark));
  }

  public void key(Key key) {
    identity.put('k');
    identity.putKey(key);
  }

  /** Writes a value. If it is opaque, writes nothing and returns false. */
  public boolean value(@Nullable Object value) {
    return write(value, false);
  }

  /** Writes a value that the author named as a key, where a bean with id and version is a model. */
  public boolean namedValue(@Nullable Object value) {
    return write(value, true);
  }

  public Key identity() {
    return identity.toKey();
  }

  public Key version() {
    return version.toKey();
  }

  /** Tells whether the writer holds this identity and version, without copying them. */
  public boolean holds(Key expectedIdentity, Key expectedVersion) {
    return identity.holds(expectedIdentity) && version.holds(expectedVersion);
  }

  private boolean write(@Nullable Object value, boolean named) {
    budget = MAX_VALUES;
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
      if (text.length() > MAX_CHARS - out.length()) {
        return false;
      }
      out.put('s');
      out.putText(text);
    } else if (value instanceof Long number) {
      out.putLong('l', number);
    } else if (value instanceof Integer number) {
      out.putInt('i', number);
    } else if (value instanceof Boolean flag) {
      out.put(flag ? 't' : 'f');
    } else if (value == null) {
      out.put('n');
    } else if (!putObject(value, out, named)) {
      return false;
    }
    return --budget >= 0;
  }

  private boolean putObject(Object value, KeyBuffer out, boolean named) {
    Shape shape = shapes.of(value.getClass());
    switch (shape.kind()) {
      case OPAQUE -> {
        return false;
      }
      case LAZY -> {
        Object loaded = Lazy.loaded(value);
        return loaded != null && putObject(loaded, out, named);
      }
      case WATCHED -> {
        out.put('w');
        return true;
      }
      case MODEL -> {
        ModelType<?> model = requireNonNull(shape.model());
        Object id = model.idOf(value);
        start(shape, out);
        return id != null
            && id != value
            && put(id, out, false)
            && putVersion(value, model.versionOf(value));
      }
      case SCALAR -> {
        start(shape, out);
        requireNonNull(shape.encoder()).accept(value, out);
        return true;
      }
      default -> {
        for (int i = 0; i < path.size(); i++) {
          if (path.get(i) == value) {
            out.put('^');
            out.put((char) i);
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
    // It may hold other models, and through them this one.
    path.add(model);
    boolean keyable = path.size() <= MAX_DEPTH && put(value, version, false);
    path.remove(path.size() - 1);
    return keyable;
  }

  private static void start(Shape shape, KeyBuffer out) {
    out.putLong('o', shape.typeId());
  }

  private boolean putContent(Object value, Shape shape, KeyBuffer out, boolean named) {
    return switch (shape.kind()) {
      case ENTITY -> putEntity(value, shape, out);
      case BEAN ->
          (named && shape.has(Role.VERSION) && Identities.of(shapes, value, shape) != null)
              ? putNamedBean(value, shape, out)
              : putFields(value, shape, out);
      default -> putFields(value, shape, out) && putElements(value, shape, out, named);
    };
  }

  private boolean putFields(Object bean, Shape shape, KeyBuffer out) {
    List<Property> properties = shape.properties();
    for (int i = 0; i < properties.size(); i++) {
      if (!put(properties.get(i).of(bean), out, false)) {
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
    out.put(']');
    return true;
  }

  private boolean putNamedBean(Object bean, Shape shape, KeyBuffer out) {
    out.put('b');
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
   * The simple properties count even beside a {@code @Version}, which stays the same when a data
   * binder writes one visitor's text into a loaded entity.
   */
  private boolean putEntity(Object entity, Shape shape, KeyBuffer out) {
    Object id = Identities.of(shapes, entity, shape);
    if (id == null || !put(id, out, false)) {
      return false;
    }
    boolean versioned = shape.has(Role.VERSION);
    for (Property property : shape.properties()) {
      Object value = property.of(entity);
      boolean keyable =
          switch (property.role()) {
            case ID, TO_MANY -> true;
            case TRANSIENT -> put(value, out, false);
            case VERSION -> put(value, version, false);
            case TO_ONE -> put(value == null ? null : Identities.of(shapes, value), version, false);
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
    boolean keyable = attempt(value, version, false);
    if (!keyable) {
      version.put('?');
    }
    return keyable;
  }
}
