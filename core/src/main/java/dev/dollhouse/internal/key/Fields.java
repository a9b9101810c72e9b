package dev.dollhouse.internal.key;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads and sets the private fields of objects, for libraries that offer no hook for what Dollhouse
 * must see.
 */
public final class Fields {
  private static final ClassValue<List<Field>> OF_CLASS =
      new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
          List<Field> fields = new ArrayList<>();
          try {
            for (Class<?> each = type; each != null; each = each.getSuperclass()) {
              for (Field field : each.getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers()) && field.trySetAccessible()) {
                  fields.add(field);
                }
              }
            }
          } catch (LinkageError ignored) {
            // A field names a class from a library that the application leaves out.
          }
          return List.copyOf(fields);
        }
      };

  private Fields() {}

  /**
   * Returns the instance fields that a class has or inherits, except those that the module system
   * keeps inaccessible.
   */
  public static List<Field> of(Class<?> type) {
    return OF_CLASS.get(type);
  }

  /**
   * Returns a field that a library is known to have.
   *
   * @throws IllegalStateException if this version of it has none
   */
  public static Field named(Class<?> type, String name) {
    for (Field field : of(type)) {
      if (field.getName().equals(name)) {
        return field;
      }
    }
    throw new IllegalStateException(type.getName() + " has no field " + name);
  }

  public static @Nullable Object get(Field field, Object owner) {
    try {
      return field.get(owner);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Tells whether {@link #set} works on a class's objects. It does not on records and lambdas. */
  public static boolean areSettable(Class<?> type) {
    return !type.isRecord() && !type.isHidden();
  }

  /** Sets a field, even a final one. */
  public static void set(Field field, Object owner, @Nullable Object value) {
    try {
      field.set(owner, value);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(field + " cannot be set", e);
    }
  }
}
