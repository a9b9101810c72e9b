package dev.dollhouse.internal.key;

import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * How the instances of one class are keyed.
 *
 * @param typeId stands for the class name in keys
 * @param tagPrefix starts the tags of a type with an identity, as in {@code product/}
 * @param properties the fields that the application's own classes declare
 * @param ids the properties that make up the id
 * @param version the property that is the version, if there is one
 * @param links the properties that may lead to models
 * @param encoder null unless the class is a scalar
 * @param model null unless the class is a model
 * @param isConstant whether the class is a scalar that never changes, and that {@code equals}
 *     compares exactly
 */
public record Shape(
    Kind kind,
    long typeId,
    String tagPrefix,
    List<Property> properties,
    List<Property> ids,
    @Nullable Property version,
    List<Property> links,
    @Nullable BiConsumer<Object, KeyBuffer> encoder,
    @Nullable ModelType<?> model,
    boolean isConstant) {
  Shape(
      Kind kind,
      long typeId,
      String tagPrefix,
      List<Property> properties,
      @Nullable BiConsumer<Object, KeyBuffer> encoder,
      @Nullable ModelType<?> model) {
    this(
        kind,
        typeId,
        tagPrefix,
        properties,
        properties.stream().filter(each -> each.role() == Property.Role.ID).toList(),
        properties.stream()
            .filter(each -> each.role() == Property.Role.VERSION)
            .findFirst()
            .orElse(null),
        properties.stream().filter(Property::mayHoldModels).toList(),
        encoder,
        model,
        false);
  }

  public enum Kind {
    SCALAR,
    COLLECTION,
    MAP,
    MAP_ENTRY,
    ARRAY,
    OPTIONAL,
    /** A record or plain bean. */
    BEAN,
    /** A {@code CacheKeyed} or registered type. */
    MODEL,
    ENTITY,
    /** A Hibernate proxy or collection, which may not be loaded. */
    LAZY,
    /** A {@link Watched} object, which adds nothing of its content to a key. */
    WATCHED,
    /** Anything else. It has no key, since its state cannot be known. */
    OPAQUE
  }

  boolean isContainer() {
    return kind != Kind.BEAN && kind != Kind.MODEL && kind != Kind.ENTITY;
  }

  boolean holdsValues() {
    return kind != Kind.SCALAR && kind != Kind.WATCHED && kind != Kind.OPAQUE;
  }

  /** Returns what a container holds, in order; nothing for any other shape. */
  Iterable<?> elements(Object value) {
    return switch (kind) {
      case COLLECTION -> (Collection<?>) value;
      case MAP -> ((Map<?, ?>) value).entrySet();
      case MAP_ENTRY ->
          Arrays.asList(((Map.Entry<?, ?>) value).getKey(), ((Map.Entry<?, ?>) value).getValue());
      case OPTIONAL -> ((Optional<?>) value).stream().toList();
      case ARRAY -> Sequences.ofArray(value);
      default -> List.of();
    };
  }

  static Shape ofScalar(long typeId, BiConsumer<Object, KeyBuffer> encoder, boolean constant) {
    return new Shape(
        Kind.SCALAR, typeId, "", List.of(), List.of(), null, List.of(), encoder, null, constant);
  }

  /** Tells whether it is an entity with fields that the database does not hold. */
  public boolean hasTransientFields() {
    return has(Property.Role.TRANSIENT);
  }

  /**
   * Tells whether one of an entity's transient fields holds anything but null, false, zero or an
   * empty collection.
   */
  public boolean hasTransientValues(Object entity) {
    for (Property property : properties) {
      if (property.role() == Property.Role.TRANSIENT && !isBlank(property.of(entity))) {
        return true;
      }
    }
    return false;
  }

  private static boolean isBlank(@Nullable Object value) {
    return value == null
        || (value instanceof Boolean flag && !flag)
        || (value instanceof Number number && number.doubleValue() == 0)
        || (value instanceof Collection<?> items && items.isEmpty())
        || (value instanceof Map<?, ?> map && map.isEmpty());
  }

  /** Tells whether it is an entity, and a field of it is a column. */
  public boolean isColumn(String field) {
    for (Property property : properties) {
      if (property.field().getName().equals(field)) {
        return kind == Kind.ENTITY && property.role() != Property.Role.TRANSIENT;
      }
    }
    return false;
  }

  /** Returns the version of a model or entity, or null if it has none. */
  @Nullable Object versionOf(Object value) {
    if (model != null) {
      return model.versionOf(value);
    }
    return version == null ? null : version.of(value);
  }

  boolean has(Property.Role role) {
    for (Property property : properties) {
      if (property.role() == role) {
        return true;
      }
    }
    return false;
  }
}
