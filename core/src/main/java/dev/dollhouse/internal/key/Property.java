package dev.dollhouse.internal.key;

import static java.lang.invoke.MethodType.methodType;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import java.lang.annotation.Annotation;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One field of a record, bean or entity. Fields are read rather than getters, which may be slow,
 * load something, or hide state that the template reaches another way.
 */
record Property(Field field, Role role, MethodHandle getter, @Nullable MethodHandle numberGetter) {
  /** The field must have been made accessible. */
  private static Property from(Field field, Role role) {
    try {
      MethodHandle getter = MethodHandles.lookup().unreflectGetter(field);
      boolean wholeNumber = field.getType() == long.class || field.getType() == int.class;
      return new Property(
          field,
          role,
          getter.asType(methodType(Object.class, Object.class)),
          wholeNumber ? getter.asType(methodType(long.class, Object.class)) : null);
    } catch (IllegalAccessException e) {
      throw new LinkageError(field + " was made accessible", e);
    }
  }

  enum Role {
    ID,
    VERSION,
    SIMPLE,
    /** A persistent value that may be large or loaded late. */
    BULKY,
    TRANSIENT,
    TO_ONE,
    TO_MANY
  }

  private static final String JPA = "jakarta.persistence.";

  /** Returns the property of a record or bean, whose role follows from its name. */
  static Property ofBean(Field field) {
    return from(
        field,
        switch (field.getName()) {
          case "id" -> Role.ID;
          case "version" -> Role.VERSION;
          default -> Role.SIMPLE;
        });
  }

  /** Returns the property of an entity, whose role follows from its field's or getter's mapping. */
  static Property ofEntity(Field field) {
    Set<String> mapping = jpaAnnotations(field);
    accessor(field).ifPresent(getter -> mapping.addAll(jpaAnnotations(getter)));
    Role role;
    if (mapping.contains("Id") || mapping.contains("EmbeddedId")) {
      role = Role.ID;
    } else if (mapping.contains("Version")) {
      role = Role.VERSION;
    } else if (mapping.contains("Transient") || Modifier.isTransient(field.getModifiers())) {
      role = Role.TRANSIENT;
    } else if (mapping.contains("ManyToOne") || mapping.contains("OneToOne")) {
      role = Role.TO_ONE;
    } else if (!Collections.disjoint(
        mapping, Set.of("OneToMany", "ManyToMany", "ElementCollection"))) {
      role = Role.TO_MANY;
    } else {
      role = mapping.contains("Lob") || mapping.contains("Basic") ? Role.BULKY : Role.SIMPLE;
    }
    return from(field, role);
  }

  /** Returns the simple names of the JPA annotations present, without needing JPA to be. */
  static Set<String> jpaAnnotations(AnnotatedElement element) {
    Set<String> names = new HashSet<>();
    for (Annotation annotation : element.getDeclaredAnnotations()) {
      if (annotation.annotationType().getName().startsWith(JPA)) {
        names.add(annotation.annotationType().getSimpleName());
      }
    }
    return names;
  }

  static Optional<Method> accessor(Field field) {
    String name = field.getName();
    return Arrays.stream(field.getDeclaringClass().getDeclaredMethods())
        .filter(method -> method.getParameterCount() == 0 && !method.isBridge())
        .filter(
            method ->
                Stream.of(name, "get" + name, "is" + name)
                    .anyMatch(method.getName()::equalsIgnoreCase))
        .findFirst();
  }

  boolean mayHoldModels() {
    return !field.getType().isPrimitive()
        && field.getType() != String.class
        && Scalars.encoder(field.getType()) == null;
  }

  @Nullable Object of(Object owner) {
    try {
      return (Object) getter.invokeExact(owner);
    } catch (Throwable e) {
      throw unreadable(e);
    }
  }

  /** Tells whether {@link #numberOf} can read it, which saves boxing. */
  boolean isWholeNumber() {
    return numberGetter != null;
  }

  long numberOf(Object owner) {
    try {
      return (long) requireNonNull(numberGetter).invokeExact(owner);
    } catch (Throwable e) {
      throw unreadable(e);
    }
  }

  private RuntimeException unreadable(Throwable cause) {
    Throwables.throwIfUnchecked(cause);
    return new IllegalStateException("Reading " + field + " failed", cause);
  }
}
