package dev.dollhouse.internal.key;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.dollhouse.internal.key.Shape.Kind;
import java.sql.Timestamp;
import java.util.Date;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Collects the values that key one entry of a block. Not thread-safe.
 *
 * <p>A key has two halves. The <em>identity</em> is what the entry is stored under, and the
 * <em>version</em> is kept inside the entry. Product 42 at version 7 puts 42 in the identity and 7
 * in the version. After an edit the lookup finds the old entry with the wrong version, and the new
 * render overwrites it, so old versions do not pile up.
 *
 * <p>A cached loop uses one builder for all its items. The <em>prefix</em> is the start that their
 * keys share, and {@link #rewind} goes back to it. The <em>mark</em> is where the declared parts
 * end and the results of reads begin.
 *
 * <p>The methods that add an arbitrary value return false if that value has no key.
 */
public final class KeyBuilder {
  /** Longer text goes in by its digest, so that a key does not hold a copy of a whole page. */
  private static final int MAX_TEXT = 16_384;

  private final Shapes shapes;
  private final Predicate<Object> unloaded;
  private final ValueList identity;
  private final ValueList version;
  private @Nullable KeyWriter writer;

  /** The class of the last model, which in a loop is that of the next too. */
  private @Nullable Class<?> lastModel;

  private @Nullable Shape lastShape;

  /**
   * Makes an empty builder.
   *
   * @param unloaded tells whether a Hibernate proxy or collection counts as not loaded
   */
  public KeyBuilder(Shapes shapes, Predicate<Object> unloaded) {
    this.shapes = shapes;
    this.unloaded = unloaded;
    this.identity = new ValueList(shapes);
    this.version = new ValueList(shapes);
  }

  /** Returns an empty builder with the same rules. */
  public KeyBuilder fresh() {
    return new KeyBuilder(shapes, unloaded);
  }

  /** Returns a builder with what was added before the {@link #mark}, and marked at its end. */
  public KeyBuilder copyUpToMark() {
    KeyBuilder copy = fresh();
    identity.copyMarkedTo(copy.identity);
    version.copyMarkedTo(copy.version);
    return copy;
  }

  public void clear() {
    identity.clear();
    version.clear();
  }

  /** Keeps what was added so far as the start of the keys that follow. */
  public void keepAsPrefix() {
    identity.keepAsPrefix();
    version.keepAsPrefix();
  }

  /** Drops what was added after the prefix. */
  public void rewind() {
    identity.rewind();
    version.rewind();
  }

  public void addKey(Key key) {
    identity.add(key);
  }

  /** Adds a {@linkplain Shapes#isConstant constant}. */
  @CanIgnoreReturnValue
  public boolean addConstant(@Nullable Object value) {
    if (isLong(value)) {
      return encoded(writer().value(value));
    }
    identity.add(value);
    return true;
  }

  /** Adds an entity's column to the version. The caller adds the entity's id to the identity. */
  public boolean addColumn(@Nullable Object value) {
    if (isLong(value)) {
      boolean keyable = writer().value(value);
      version.add(requireNonNull(writer).identity());
      return keyable;
    }
    version.add(value);
    return true;
  }

  /** Adds all that code could read from a value. */
  @SuppressWarnings("JavaUtilDate")
  public boolean addContent(@Nullable Object value) {
    if (value instanceof Snapshot snapshot) {
      identity.add(snapshot.identity());
      version.add(snapshot.version());
      return true;
    } else if (value == null || shapes.isConstant(value)) {
      return addConstant(value);
    } else if (value instanceof Date date && Shapes.isJdk(date.getClass())) {
      identity.add(date.getClass());
      identity.add(date instanceof Timestamp ? date.toInstant() : (Object) date.getTime());
      return true;
    }
    return encoded(writer().wholeValue(value, unloaded));
  }

  /**
   * Returns a stand-in that {@link #addContent} keys exactly as it would key the value now, without
   * walking the value again. Returns the value itself if it is a constant or a date, or has no key.
   */
  public @Nullable Object snapshot(@Nullable Object value) {
    if (shapes.isConstant(value) || value instanceof Date) {
      return value;
    }
    KeyWriter own = writer();
    return own.wholeValue(value, unloaded) ? new Snapshot(own.identity(), own.version()) : value;
  }

  /** The key of some values at one moment. */
  public record Snapshot(Key identity, Key version) {}

  /**
   * Adds a value of a block's {@code key} attribute. There, a bean with an id and a version counts
   * as a model.
   */
  public boolean addNamed(@Nullable Object value) {
    if (value == null || shapes.isConstant(value)) {
      return addConstant(value);
    }
    Shape shape = shapes.of(value.getClass());
    if (shape.kind() == Kind.MODEL) {
      identity.add(value.getClass());
      return addModel(value, shape);
    }
    return encoded(writer().namedValue(value));
  }

  /** Adds the id and the version of a model or entity, but not its class. */
  public boolean addModel(Object value) {
    Shape shape = shapeOf(value);
    if (shape.kind() == Kind.LAZY) {
      Object entity = Lazy.unproxy(value);
      identity.add(entity.getClass());
      return addModel(entity, shapes.of(entity.getClass()));
    }
    return addModel(value, shape);
  }

  /**
   * Remembers the values after the mark, which must start with a model's, for {@link
   * #replaceFirst}. Returns false unless the model's id and version are one constant each.
   */
  public boolean keepAfterFirst() {
    return identity.keepAfterFirst() && version.keepAfterFirst();
  }

  /**
   * Adds the values that {@link #keepAfterFirst} remembered, with another model's id and version in
   * first place. This keys a loop's next item without repeating its reads. If it returns false, it
   * has added nothing.
   */
  public boolean replaceFirst(Object model) {
    Shape shape = shapeOf(model);
    Object id = Identities.of(shapes, model, shape);
    Object stamp = shape.versionOf(model);
    if (id == null
        || !isShort(id)
        || !isShort(stamp)
        || !identity.isAsKept()
        || !version.isAsKept()) {
      return false;
    }
    identity.replaceFirst(id);
    version.replaceFirst(stamp);
    return true;
  }

  private boolean isShort(@Nullable Object value) {
    return value instanceof Long || (shapes.isConstant(value) && !isLong(value));
  }

  private Shape shapeOf(Object model) {
    if (model.getClass() != lastModel) {
      lastShape = shapes.of(model.getClass());
      lastModel = model.getClass();
    }
    return requireNonNull(lastShape);
  }

  private boolean addModel(Object value, Shape shape) {
    Object id = Identities.of(shapes, value, shape);
    Object stamp = shape.versionOf(value);
    if (id == null || id == value) {
      return false;
    } else if (isShort(id) && isShort(stamp)) {
      identity.add(id);
      version.add(stamp);
      return true;
    }
    return encoded(writer().value(id)) && addVersion(stamp);
  }

  private boolean addVersion(@Nullable Object stamp) {
    KeyWriter own = writer();
    boolean keyable = own.value(stamp);
    version.add(own.identity());
    version.add(own.version());
    return keyable;
  }

  /** Adds what Hibernate would load a proxy or collection by. */
  public boolean addAddress(Object lazy) {
    for (Object part : Lazy.address(requireNonNull(CollectionViews.lazyIn(shapes, lazy)))) {
      if (part == null || !(shapes.isConstant(part) ? addConstant(part) : addNamed(part))) {
        return false;
      }
    }
    return true;
  }

  private static boolean isLong(@Nullable Object value) {
    return value instanceof String text && text.length() > MAX_TEXT;
  }

  private KeyWriter writer() {
    writer = writer != null ? writer : new KeyWriter(shapes);
    writer.clear();
    return writer;
  }

  private boolean encoded(boolean keyable) {
    if (keyable) {
      identity.add(requireNonNull(writer).identity());
      version.add(writer.version());
    }
    return keyable;
  }

  public Key identity() {
    return identity.toKey();
  }

  public Key version() {
    return version.toKey();
  }

  /**
   * Returns the identity without copying it, for one lookup. The result is valid only until the
   * builder changes, so it must not be stored.
   */
  public Key lend() {
    return identity.lend();
  }

  public boolean holdsVersion(Key expected) {
    return version.holds(expected);
  }

  public boolean holds(Key expectedIdentity, Key expectedVersion) {
    return identity.holds(expectedIdentity) && version.holds(expectedVersion);
  }

  /** Sets the mark at the present end of the key. */
  public void mark() {
    identity.mark();
    version.mark();
  }

  /** Mixes all that was added before the mark into a 64-bit hash. */
  public long mixInto(long hash) {
    return version.mixInto(identity.mixInto(hash));
  }

  /** Mixes a constant into a 64-bit hash, which is the same on every node. */
  public static long mix(long start, @Nullable Object value) {
    if (value instanceof String text) {
      long hash = start;
      for (int i = 0; i < text.length(); i++) {
        hash = (hash ^ text.charAt(i)) * 0x100000001B3L;
      }
      return mix(hash, text.length());
    } else if (value instanceof Enum<?> constant) {
      return mix(start, constant.name());
    } else if (value instanceof Class<?> type) {
      return mix(start, type.getName().hashCode());
    }
    long word =
        value instanceof Long number ? number.longValue() : value == null ? -1 : value.hashCode();
    return mix(start, word);
  }

  public static long mix(long hash, long word) {
    long mixed = (hash + word + 1) * 0x9E3779B97F4A7C15L;
    return mixed ^ (mixed >>> 29);
  }
}
