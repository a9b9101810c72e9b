package dev.dollhouse.key;

import static java.util.Objects.requireNonNull;

import dev.dollhouse.key.Property.Role;
import java.util.Arrays;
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
    for (int i = 0; i < shape.properties().size(); i++) {
      Property property = shape.properties().get(i);
      if (property.role() == Role.ID) {
        Object part = property.of(owner);
        if (part == null || isUnassigned(property, part, shape)) {
          return null;
        }
        Shape.Kind kind =
            part instanceof Number ? Shape.Kind.SCALAR : shapes.of(part.getClass()).kind();
        part = kind == Shape.Kind.LAZY || kind == Shape.Kind.ENTITY ? of(shapes, part) : part;
        id = id == null ? part : Arrays.asList(id, part);
      }
    }
    return id;
  }

  private static boolean isUnassigned(Property property, Object id, Shape shape) {
    return shape.kind() == Shape.Kind.ENTITY
        && property.field().getType().isPrimitive()
        && id instanceof Number number
        && number.longValue() == 0;
  }
}
