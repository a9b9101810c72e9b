package dev.dollhouse.internal.block;

import com.google.common.collect.Iterables;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.dollhouse.internal.block.LoaderPlaces.Place;
import dev.dollhouse.internal.key.CollectionViews;
import dev.dollhouse.internal.key.Fields;
import dev.dollhouse.internal.key.KeyBuilder;
import dev.dollhouse.internal.key.KeyBuilder.Snapshot;
import dev.dollhouse.internal.key.Shapes;
import java.lang.reflect.Field;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.ConcurrentModificationException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The key of the call that a lazy value's loader makes: its place in the code, and the values that
 * it captured. For {@code () -> blog.page(page)} that is the lambda's method, the name of the bean
 * {@code blog}, and the number in {@code page}.
 *
 * @param key null if the call has no key
 * @param values the captured values, without services and nulls
 * @param code the loader's place, and then those of the lambdas and objects that it captured
 * @param obstacle why there is no key, if the author can change that
 */
record LoaderKey(
    @Nullable Snapshot key, List<Object> values, List<Place> code, @Nullable Obstacle obstacle) {
  /**
   * No key, and no warning either. It is for a loaded value that the same call might no longer
   * give.
   */
  static final LoaderKey NONE = new LoaderKey(null, List.of(), List.of(), null);

  /**
   * Why a hit cannot skip the loader at a place.
   *
   * @param cause the words that follow the place, as in "captures a …"
   */
  record Obstacle(Place place, String cause, String fix) {
    static Obstacle noKey(Place place, String use) {
      return new Obstacle(
          place,
          use + ", which has no cache key",
          "Put what the lambda needs of it, such as an id, in a local variable and capture that.");
    }

    LoaderKey asKey() {
      return new LoaderKey(null, List.of(), List.of(), this);
    }
  }

  /**
   * Keys a loader. The request state must be muted.
   *
   * @param within the loaders that captured this one's lazy value, and are being keyed
   */
  static LoaderKey of(RequestState state, Object loader, List<Object> within) {
    return new Walk(state, loader, within).toKey();
  }

  /**
   * Walks what a loader captured. Data is keyed by its content, a service by its name or identity,
   * and any other object by its fields.
   */
  private static final class Walk {
    private static final int MAX_DEPTH = 6;
    private static final int MAX_FIELDS = 256;

    private final RequestState state;
    private final Engine engine;
    private final LoaderPlaces places;
    private final Object loader;
    private final List<Object> within;
    private final Place place;
    private final KeyBuilder trial;

    /**
     * The text part of the key: the names of the code and the services, and a {@code ?} for each
     * value in {@link #data}.
     */
    private final StringBuilder outline = new StringBuilder(256);

    private final List<Object> data = new ArrayList<>();
    private final List<Object> captured = new ArrayList<>();
    private final List<Object> path = new ArrayList<>();
    private final List<Place> code = new ArrayList<>();
    private int fields;

    /** Set if a lazy value that the loader captured is the one without a key. */
    private @Nullable LoaderKey unkeyed;

    private Class<?> lastCaptured;

    Walk(RequestState state, Object loader, List<Object> within) {
      this.state = state;
      this.engine = state.engine();
      this.places = engine.loaderPlaces;
      this.loader = loader;
      this.within = within;
      this.place = places.of(loader);
      this.trial = new KeyBuilder(engine.shapes, state::isUnloaded);
      this.lastCaptured = loader.getClass();
    }

    LoaderKey toKey() {
      if (addFields(loader) && snapshot() instanceof Snapshot key) {
        Obstacle known = places.obstacles.get(code);
        return known != null ? known.asKey() : new LoaderKey(key, captured, code, null);
      }
      return unkeyed != null
          ? unkeyed
          : Obstacle.noKey(place, "captures a " + lastCaptured.getName()).asKey();
    }

    private @Nullable Object snapshot() {
      data.add(outline.toString());
      return trial.snapshot(data);
    }

    private boolean add(@Nullable Object value) {
      if (value == null) {
        return addName("");
      } else if (engine.shapes.isScalar(value)) {
        return addData(value);
      } else if (value instanceof Class<?> type) {
        return addName(type.getName());
      } else if (value instanceof LazyValue<?> lazy) {
        return addCall(lazy);
      } else if (engine.environment().isScoped(value)) {
        return false;
      }
      String name = places.nameOf(value);
      if (name != null) {
        engine.environment().addCode(value.getClass());
        return addName(name);
      } else if (places.services.isSession(value)) {
        Object factory = ServiceTypes.factoryOf(value);
        return factory != null && add(factory);
      } else if (places.services.isWebRequest(value)) {
        Object request = ServiceTypes.requestOf(value);
        return request != null && add(request);
      } else if (places.services.isAuthentication(value)) {
        return addFields(value);
      } else if (places.services.isDatabase(value) || places.services.isTool(value)) {
        return addIdentity(value);
      }
      trial.clear();
      if (trial.addContent(value)) {
        return addData(value);
      }
      if (Shapes.isJdk(value.getClass()) && engine.shapes.isContainer(value)) {
        return addItems(value);
      }
      engine.environment().addCode(value.getClass());
      boolean isProxy = value instanceof Proxy || value.getClass().getName().contains("CGLIB$$");
      return isProxy
          ? engine.environment().isService(value) && addIdentity(value)
          : addFields(value);
    }

    private boolean addData(Object value) {
      captured.add(value);
      outline.append('?');
      return data.add(value);
    }

    /**
     * Adds a name to the outline. Its length goes first, so that it cannot run into the next name.
     */
    @CanIgnoreReturnValue
    private boolean addName(String name) {
      outline.append(name.length()).append(':').append(name);
      return true;
    }

    /** Adds a collection of objects that are no plain data, such as a user's authorities. */
    private boolean addItems(Object container) {
      List<@Nullable Object> items = new ArrayList<>();
      if (CollectionViews.lazyBehind(engine.shapes, container) != null) {
        return false;
      } else if (container instanceof Map<?, ?> map && map.size() <= MAX_FIELDS) {
        try {
          map.forEach((key, value) -> Collections.addAll(items, key, value));
        } catch (ConcurrentModificationException shared) {
          return false;
        }
      } else if (container instanceof Collection<?> all && all.size() <= MAX_FIELDS) {
        items.addAll(all);
      } else {
        return false;
      }
      addName((container instanceof Map ? "map of " : "items ") + items.size());
      return items.stream().allMatch(item -> ++fields <= MAX_FIELDS && add(item));
    }

    private boolean addCall(LazyValue<?> lazy) {
      List<Object> loaders = new ArrayList<>(within);
      loaders.add(loader);
      if (loaders.stream().anyMatch(lazy::hasLoader)) {
        // The loader has captured an object that holds the lazy value itself.
        return false;
      }
      LoaderKey call = lazy.call(state, loaders);
      Snapshot key = call.key();
      if (key == null) {
        unkeyed = call;
        return false;
      }
      captured.addAll(call.values());
      return addName(key.identity() + " " + key.version());
    }

    private boolean addIdentity(Object value) {
      String name = places.identityOf(value, place);
      return name != null && addName(name);
    }

    private boolean addFields(Object owner) {
      for (int i = 0; i < path.size(); i++) {
        if (path.get(i) == owner) {
          return addName("owner " + i);
        }
      }
      Place own = places.of(owner);
      if (own.fields == null || Shapes.isJdk(owner.getClass()) || path.size() >= MAX_DEPTH) {
        return false;
      }
      addName(own.id);
      code.add(own);
      path.add(owner);
      List<@Nullable Object> values = valuesOf(own.fields, owner);
      if (places.services.isAuthentication(owner)) {
        values.replaceAll(ServiceTypes::withoutSignInTime);
      }
      boolean isDao = !isCode(owner) && reachesDatabase(values);
      boolean isInCode = Iterables.all(path, this::isCode);
      boolean keyable = true;
      for (int i = 0; i < values.size() && keyable; i++) {
        Object value = values.get(i);
        if (value != null && isInCode) {
          lastCaptured = value.getClass();
        }
        keyable = ++fields <= MAX_FIELDS && (isDao ? addOfDao(value) : add(value));
      }
      path.remove(path.size() - 1);
      return keyable;
    }

    private boolean reachesDatabase(List<@Nullable Object> values) {
      for (Object each : values) {
        if (each != null && (places.services.isDatabase(each) || places.services.isSession(each))) {
          return true;
        }
      }
      return false;
    }

    /**
     * Adds a field of a DAO. Its counters, locks and caches are keyed by identity, since their
     * content changes all the time without changing what the DAO returns.
     */
    private boolean addOfDao(@Nullable Object value) {
      if (value != null && value.getClass().getName().startsWith("java.util.concurrent.")) {
        return addIdentity(value);
      }
      return add(value);
    }

    private boolean isCode(Object value) {
      return value == loader || value.getClass().isHidden() || value.getClass().isAnonymousClass();
    }

    private static List<@Nullable Object> valuesOf(List<Field> fields, Object owner) {
      List<@Nullable Object> values = new ArrayList<>(fields.size());
      for (Field field : fields) {
        values.add(Fields.get(field, owner));
      }
      return values;
    }
  }
}
