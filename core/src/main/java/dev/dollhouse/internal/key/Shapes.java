package dev.dollhouse.internal.key;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.hash.Hashing;
import com.google.common.reflect.TypeToken;
import dev.dollhouse.internal.key.Shape.Kind;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Works out the {@link Shape} of each class, once. A class that fits no rule is opaque, and its
 * instances have no key. Thread-safe.
 */
public final class Shapes {
  /**
   * A class that implements one of these is opaque, whatever its fields are, since it stands for
   * work or a resource.
   */
  private static final Set<String> ACTIVE =
      Set.of(
          "java.lang.AutoCloseable",
          "java.lang.Runnable",
          "java.lang.reflect.Proxy",
          "java.util.Iterator",
          "java.util.Enumeration",
          "java.util.concurrent.Callable",
          "java.util.concurrent.Future",
          "java.util.function.Supplier",
          "java.util.function.Function",
          "org.springframework.aop.SpringProxy",
          "jakarta.servlet.jsp.tagext.JspFragment",
          "org.springframework.validation.Errors",
          "org.thymeleaf.context.ILazyContextVariable",
          "org.thymeleaf.context.IContext");

  /**
   * The packages whose classes are opaque although they look like beans. Their fields lead to a
   * whole engine or server.
   */
  private static final List<String> FRAMEWORKS =
      List.of(
          "org.thymeleaf.",
          "org.hibernate.",
          "org.eclipse.jetty.",
          "org.apache.catalina.",
          "org.apache.jasper.",
          "org.springframework.web.");

  private static final List<String> SERVICE_ANNOTATIONS =
      List.of(
          "org.springframework.stereotype.",
          "jakarta.enterprise.context.",
          "jakarta.inject.",
          "jakarta.ejb.");

  /** Libraries whose collections hold their elements, so that walking them loads nothing. */
  private static final List<String> EAGER_COLLECTIONS =
      List.of(
          "java.util.",
          "com.google.common.collect.Regular",
          "com.google.common.collect.Singleton",
          "com.google.common.collect.Immutable",
          "org.springframework.util.",
          "kotlin.collections.");

  private static final Set<String> COLLECTION_READS = Set.of("get", "size", "iterator", "entrySet");

  private final List<ModelType<?>> models;

  // Not a ClassValue: one held by a JDK class would pin this class loader after a redeploy.
  private final Map<Class<?>, Shape> shapes = new ConcurrentHashMap<>();

  /** The first of the model types that matches a class wins. */
  public Shapes(List<ModelType<?>> models) {
    this.models = List.copyOf(models);
  }

  public Shape of(Class<?> type) {
    Shape shape = shapes.get(type);
    return shape != null ? shape : shapes.computeIfAbsent(type, this::classifyIfLinkable);
  }

  /** Returns the entity that a value is or, as a loaded proxy, stands for; or else null. */
  public @Nullable Object entityOf(Object value) {
    Kind kind = of(value.getClass()).kind();
    Object entity = kind == Kind.LAZY && Lazy.isLoaded(value) ? Lazy.unproxy(value) : value;
    return (entity == value ? kind : of(entity.getClass()).kind()) == Kind.ENTITY ? entity : null;
  }

  /** Tells whether a value is a {@code CacheKeyed} or of a registered type, or a proxy of one. */
  public boolean isModel(Object value) {
    Kind kind = of(value.getClass()).kind();
    return kind == Kind.MODEL
        || (kind == Kind.LAZY
            && Lazy.isLoaded(value)
            && of(Lazy.unproxy(value).getClass()).kind() == Kind.MODEL);
  }

  /** Tells whether a value is null, text, a number, an enum, a date or the like. */
  public boolean isScalar(@Nullable Object value) {
    return value == null || value instanceof String || of(value.getClass()).kind() == Kind.SCALAR;
  }

  /**
   * Tells whether a value is a scalar that never changes, and that {@code equals} compares exactly.
   */
  public boolean isConstant(@Nullable Object value) {
    return value == null
        || value instanceof String
        || value instanceof Long
        || value instanceof Integer
        || of(value.getClass()).isConstant();
  }

  private Shape classifyIfLinkable(Class<?> type) {
    try {
      return classify(type);
    } catch (LinkageError | TypeNotPresentException e) {
      // One of its members names a class from a library that this application leaves out.
      return new Shape(Kind.OPAQUE, 0, "", List.of(), null, null);
    }
  }

  private Shape classify(Class<?> type) {
    Set<String> supertypes = supertypes(type);
    if (Lazy.isLazyType(supertypes)) {
      return shape(Kind.LAZY, type, List.of());
    } else if (Watched.class.isAssignableFrom(type)) {
      return shape(Kind.WATCHED, type, List.of());
    }
    List<Field> fields = fields(type);
    List<Field> readable = fields.stream().filter(AccessibleObject::trySetAccessible).toList();
    List<Property> properties = readable.stream().map(Property::ofBean).toList();
    Class<?> entity = topmost(type, each -> Property.jpaAnnotations(each).contains("Entity"));
    for (ModelType<?> model : models) {
      if (model.type().isAssignableFrom(type)) {
        Class<?> root =
            entity != null ? entity : topmost(type, each -> isConcrete(each, model.type()));
        return new Shape(
            Kind.MODEL,
            typeId(type),
            tagPrefix(requireNonNullElse(root, type)),
            properties,
            null,
            model);
      }
    }
    BiConsumer<Object, KeyBuffer> encoder = Scalars.encoder(type);
    if (encoder != null) {
      return Shape.ofScalar(typeId(type), encoder, Scalars.isConstant(type));
    } else if (readable.size() < fields.size()) {
      return shape(Kind.OPAQUE, type, List.of());
    } else if (entity != null) {
      return new Shape(
          Kind.ENTITY,
          typeId(type),
          tagPrefix(entity),
          fields.stream().map(Property::ofEntity).toList(),
          null,
          null);
    }
    Kind kind = kindOf(type, fields, supertypes);
    return shape(kind, type, kind == Kind.OPAQUE ? List.of() : properties);
  }

  private static Kind kindOf(Class<?> type, List<Field> fields, Set<String> supertypes) {
    if (type.isArray()) {
      return Kind.ARRAY;
    } else if (type == Optional.class) {
      return Kind.OPTIONAL;
    } else if (Collection.class.isAssignableFrom(type) && isEager(type)) {
      return Kind.COLLECTION;
    } else if (Map.class.isAssignableFrom(type) && isEager(type)) {
      return Kind.MAP;
    } else if (Map.Entry.class.isAssignableFrom(type) && isLibrary(type)) {
      return Kind.MAP_ENTRY;
    }
    // Spring Data's pages and sorts are plain data, although each is also a Supplier of a stream.
    boolean plain =
        type.getPackageName().equals("org.springframework.data.domain")
            || supertypes.contains("org.springframework.data.domain.PageImpl")
            || (Collections.disjoint(supertypes, ACTIVE) && isPlain(type, fields));
    return plain ? Kind.BEAN : Kind.OPAQUE;
  }

  /** Tells whether a class keeps all its state in fields that can be read, and shows some of it. */
  private static boolean isPlain(Class<?> type, List<Field> fields) {
    Class<?> base = libraryBase(type);
    return (base == Object.class || base == Record.class)
        && !type.isAnonymousClass()
        && !type.isHidden()
        && !startsWithAny(type, FRAMEWORKS)
        && Arrays.stream(type.getAnnotations())
            .noneMatch(each -> startsWithAny(each.annotationType(), SERVICE_ANNOTATIONS))
        && fields.stream()
            .anyMatch(
                field ->
                    Modifier.isPublic(field.getModifiers())
                        || Property.accessor(field).isPresent());
  }

  private static boolean isEager(Class<?> type) {
    Class<?> base = libraryBase(type);
    for (Class<?> each = type; each != base; each = each.getSuperclass()) {
      if (Arrays.stream(each.getDeclaredMethods())
          .anyMatch(method -> COLLECTION_READS.contains(method.getName()))) {
        return false;
      }
    }
    return startsWithAny(base, EAGER_COLLECTIONS) && !Modifier.isAbstract(base.getModifiers());
  }

  /** Returns the instance fields that the application's classes declare, in a stable order. */
  private static List<Field> fields(Class<?> type) {
    List<Field> fields = new ArrayList<>();
    for (Class<?> each = type; !isLibrary(each); each = each.getSuperclass()) {
      Arrays.stream(each.getDeclaredFields())
          .filter(field -> !Modifier.isStatic(field.getModifiers()))
          .filter(
              field ->
                  !field.getName().startsWith("$$_hibernate")
                      && !field.getName().startsWith("_persistence_"))
          .sorted(Comparator.comparing(Field::getName))
          .forEach(fields::add);
    }
    return fields;
  }

  private static Class<?> libraryBase(Class<?> type) {
    return isLibrary(type) ? type : libraryBase(type.getSuperclass());
  }

  private static boolean isLibrary(Class<?> type) {
    return isJdk(type) || type.isInterface() || startsWithAny(type, EAGER_COLLECTIONS);
  }

  public static boolean isJdk(Class<?> type) {
    ClassLoader loader = type.getClassLoader();
    return loader == null || loader == ClassLoader.getPlatformClassLoader();
  }

  private static boolean startsWithAny(Class<?> type, List<String> prefixes) {
    return prefixes.stream().anyMatch(type.getName()::startsWith);
  }

  private static boolean isConcrete(Class<?> type, Class<?> supertype) {
    return supertype.isAssignableFrom(type) && !Modifier.isAbstract(type.getModifiers());
  }

  private static @Nullable Class<?> topmost(Class<?> type, Predicate<Class<?>> test) {
    Class<?> found = null;
    for (Class<?> each = type; each != null; each = each.getSuperclass()) {
      found = test.test(each) ? each : found;
    }
    return found;
  }

  /** Returns the names of a class, its superclasses and its interfaces. */
  public static Set<String> supertypes(Class<?> type) {
    return TypeToken.of(type).getTypes().rawTypes().stream()
        .map(Class::getName)
        .collect(Collectors.toSet());
  }

  private static Shape shape(Kind kind, Class<?> type, List<Property> properties) {
    // An ArrayList and a List.of with the same elements render alike, so they share a key.
    Class<?> keyedAs = !isLibrary(type) || kind == Kind.ARRAY ? type : Object.class;
    return new Shape(
        kind, typeId(keyedAs) + kind.name().hashCode(), tagPrefix(type), properties, null, null);
  }

  private static long typeId(Class<?> type) {
    return Hashing.sha256().hashUnencodedChars(type.getName()).asLong();
  }

  private static String tagPrefix(Class<?> type) {
    return type.getSimpleName().toLowerCase(Locale.ROOT) + '/';
  }

  /** Tells whether a value is a collection, map or array whose items can be listed without harm. */
  public boolean isContainer(Object value) {
    return switch (of(value.getClass()).kind()) {
      case COLLECTION, MAP, ARRAY -> true;
      case LAZY -> value instanceof Collection || value instanceof Map;
      default -> false;
    };
  }

  /** Returns the version of a model or entity that is loaded, or null if it has none. */
  public @Nullable Object versionOf(Object value) {
    Object model = of(value.getClass()).kind() == Kind.LAZY ? Lazy.unproxy(value) : value;
    return of(model.getClass()).versionOf(model);
  }

  /**
   * Returns the proxies and collections in an entity's fields that are not loaded. Any other value
   * has none.
   */
  public List<Object> unloadedIn(@Nullable Object value) {
    Object entity = value == null ? null : entityOf(value);
    List<Object> found = new ArrayList<>(0);
    for (Property link : entity == null ? List.<Property>of() : of(entity.getClass()).links()) {
      Object held = link.of(requireNonNull(entity));
      if (held != null && of(held.getClass()).kind() == Kind.LAZY && !Lazy.isLoaded(held)) {
        found.add(held);
      }
    }
    return found;
  }
}
