package dev.dollhouse.internal.block;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Names the code of each loader, and the services that loaders capture, for a {@link LoaderKey}.
 * Thread-safe.
 */
final class LoaderPlaces {
  /**
   * How many services without a name one place may capture. If it has more, they are being made for
   * each request, and keying by identity would never hit.
   */
  private static final int MAX_UNNAMED = 64;

  final ServiceTypes services = new ServiceTypes();

  /** The {@linkplain LoaderKey#code code} whose load turned out to be unsafe to skip, and why. */
  final Map<List<Place>, LoaderKey.Obstacle> obstacles = new ConcurrentHashMap<>();

  private final Environment environment;
  private final Map<Class<?>, Place> places = new ConcurrentHashMap<>();
  private final Cache<Object, String> names =
      Caffeine.newBuilder().executor(Runnable::run).weakKeys().build();

  LoaderPlaces(Environment environment) {
    this.environment = environment;
  }

  /** One lambda or class. */
  static final class Place {
    /**
     * The same on every node that runs this release, except for a lambda that is not serializable.
     */
    final String id;

    /** The fields that hold what it captured, or null if one cannot be read. */
    final @Nullable List<Field> fields;

    final AtomicBoolean warned = new AtomicBoolean();
    private final String owner;
    private final AtomicInteger unnamed = new AtomicInteger();

    private Place(String id, String owner, Class<?> type) {
      this.id = id;
      this.owner = owner;
      this.fields = fieldsOf(type);
    }

    /** Names it for the author, as in "cache.lazy in BlogController.home". */
    String label() {
      return "cache.lazy in " + owner.substring(owner.lastIndexOf('/') + 1);
    }
  }

  Place of(Object code) {
    Place place = places.get(code.getClass());
    return place != null ? place : places.computeIfAbsent(code.getClass(), type -> find(code));
  }

  private static Place find(Object code) {
    Class<?> type = code.getClass();
    String name = type.getName();
    if (!type.isHidden()) {
      return new Place(name, name.replace('.', '/'), type);
    }
    SerializedLambda lambda = describe(code);
    if (lambda == null) {
      // A hidden class's name may stand for other code on another node.
      return new Place(unique(), name.replaceFirst("\\$\\$.*", "").replace('.', '/'), type);
    }
    String method = lambda.getImplMethodName();
    // Java calls a lambda's body lambda$home$1, and Kotlin home$lambda$1.
    String around =
        method.contains("lambda")
            ? '.' + method.replaceFirst("^lambda\\$", "").replaceFirst("\\$.*", "")
            : "";
    return new Place(
        lambda.getImplClass() + '.' + method + lambda.getImplMethodSignature(),
        lambda.getCapturingClass() + around,
        type);
  }

  private static @Nullable SerializedLambda describe(Object lambda) {
    try {
      Method describe = lambda.getClass().getDeclaredMethod("writeReplace");
      return describe.trySetAccessible() && describe.invoke(lambda) instanceof SerializedLambda own
          ? own
          : null;
    } catch (ReflectiveOperationException notSerializable) {
      return null;
    }
  }

  private static @Nullable List<Field> fieldsOf(Class<?> type) {
    List<Field> fields = new ArrayList<>();
    try {
      for (Class<?> each = type; each != null; each = each.getSuperclass()) {
        Arrays.stream(each.getDeclaredFields())
            .filter(field -> !Modifier.isStatic(field.getModifiers()))
            .sorted(Comparator.comparing(Field::getName))
            .forEach(fields::add);
      }
    } catch (LinkageError missingLibrary) {
      return null;
    }
    return fields.stream().allMatch(Field::trySetAccessible) ? fields : null;
  }

  /** Returns the name that a singleton bean or a servlet has on every node, or else null. */
  @Nullable String nameOf(Object value) {
    String bean = environment.singletonName(value);
    if (bean != null) {
      return "bean " + bean;
    } else if (!services.isServlet(value)) {
      return null;
    }
    try {
      return "servlet " + value.getClass().getMethod("getServletName").invoke(value);
    } catch (ReflectiveOperationException notStarted) {
      return null;
    }
  }

  /**
   * Returns a name for this very object, which no other node knows. Returns null if the place keeps
   * capturing new ones.
   */
  @Nullable String identityOf(Object value, Place place) {
    String known = names.getIfPresent(value);
    if (known != null || place.unnamed.get() >= MAX_UNNAMED) {
      return known;
    }
    place.unnamed.incrementAndGet();
    return names.get(value, unused -> unique());
  }

  private static String unique() {
    return UUID.randomUUID().toString();
  }
}
