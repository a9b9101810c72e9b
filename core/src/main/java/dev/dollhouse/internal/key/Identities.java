package dev.dollhouse.internal.key;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the id of a model, or of a bean that has one. */
final class Identities {
  private Identities() {}

  /** Returns the id, or null if the value has none or is unsaved. Loads nothing. */
  static @Nullable Object of(Shapes shapes, Object value) {
    return of(shapes, value, shapes.of(value.getClass()));
  }

  static @Nullable Object of(Shapes shapes, Object value, Shape shape) {
    return switch (shape.kind()) {
      case MODEL -> requireNonNull(shape.model()).idOf(value);
      case ENTITY, BEAN -> fromProperties(shapes, value, shape);
      case LAZY -> {
        Lazy.Reference reference = Lazy.reference(value);
        yield reference == null ? null : reference.id();
      }
      default -> null;
    };
  }

  private static @Nullable Object fromProperties(Shapes shapes, Object owner, Shape shape) {
    Object id = null;
    for (int i = 0; i < shape.ids().size(); i++) {
      Property property = shape.ids().get(i);
      Object part = property.of(owner);
      if (part == null || isUnassigned(property, part, shape)) {
        return null;
      }
      id = append(shapes, id, part);
    }
    return id;
  }

  /**
   * Converts Hibernate's identifier of an entity to the id that {@link #of} gives. The two differ
   * for an {@code @IdClass}.
   */
  static Object ofIdentifier(Shapes shapes, Shape entity, Object identifier) {
    List<Property> ids = entity.ids();
    if (ids.size() < 2) {
      return identifier;
    }
    Object id = null;
    for (Property property : ids) {
      for (Property field : shapes.of(identifier.getClass()).properties()) {
        if (field.field().getName().equals(property.field().getName())) {
          id = append(shapes, id, field.of(identifier));
        }
      }
    }
    return requireNonNullElse(id, identifier);
  }

  /** Adds one more part to a composite id. A part that is an entity counts by its own id. */
  private static @Nullable Object append(
      Shapes shapes, @Nullable Object id, @Nullable Object part) {
    Shape.Kind kind =
        part == null || part instanceof Number
            ? Shape.Kind.SCALAR
            : shapes.of(part.getClass()).kind();
    Object plain =
        part != null && (kind == Shape.Kind.LAZY || kind == Shape.Kind.ENTITY)
            ? of(shapes, part)
            : part;
    return id == null ? plain : Arrays.asList(id, plain);
  }

  private static boolean isUnassigned(Property property, Object id, Shape shape) {
    return shape.kind() == Shape.Kind.ENTITY
        && property.field().getType().isPrimitive()
        && id instanceof Number number
        && number.longValue() == 0;
  }
}
