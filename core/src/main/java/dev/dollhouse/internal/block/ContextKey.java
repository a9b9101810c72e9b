package dev.dollhouse.internal.block;

import dev.dollhouse.internal.block.Environment.Problem;
import dev.dollhouse.internal.key.Key;
import dev.dollhouse.internal.key.KeyWriter;
import dev.dollhouse.internal.store.Input;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Digests of a thread's context, for the key of a cached value. The context is the tenancy and the
 * application's thread-locals.
 *
 * @param tenancy a digest, which is empty if there is no tenancy
 * @param threadLocals a digest, which is empty if none is set or counts
 */
public record ContextKey(String tenancy, String threadLocals) {
  public static final ContextKey NONE = new ContextKey("", "");

  /** Reads this thread's context. If a part of it has no key, warns once and returns null. */
  public static @Nullable ContextKey of(
      Engine engine, @Nullable RequestState state, boolean withThreadLocals) {
    if (state != null) {
      state.mute();
    }
    try {
      Object tenancy = engine.environment().tenancy(state);
      Map<String, Object> locals =
          withThreadLocals ? engine.environment().threadLocals(state, true) : Map.of();
      if (tenancy == null && locals.isEmpty()) {
        return NONE;
      }
      String ofTenancy = tenancy == null ? "" : digestOf(engine, tenancy);
      String ofLocals = locals.isEmpty() ? "" : digestOf(engine, locals);
      if (ofTenancy != null && ofLocals != null) {
        return new ContextKey(ofTenancy, ofLocals);
      }
      explain(engine, ofTenancy == null, locals);
      return null;
    } finally {
      if (state != null) {
        state.unmute();
      }
    }
  }

  /**
   * Returns a digest of each part of the context by its name, for a guest page. If one has no key,
   * warns once and returns null. The request state must be muted.
   */
  public static @Nullable Map<String, String> partsOf(RequestState state) {
    Engine engine = state.engine();
    Object tenancy = engine.environment().tenancy(state);
    // A page rule's own warning names a thread-local that multiplies its keys.
    Map<String, Object> locals = engine.environment().threadLocals(state, false);
    if (tenancy == null && locals.isEmpty()) {
      return Map.of();
    }
    Map<String, Object> values = new LinkedHashMap<>();
    if (tenancy != null) {
      values.put(Input.TENANCY.label(), tenancy);
    }
    locals.forEach((name, value) -> values.put(Render.Part.THREAD_LOCAL + name, value));
    Map<String, String> digests = new LinkedHashMap<>();
    for (Map.Entry<String, Object> part : values.entrySet()) {
      String digest = digestOf(engine, part.getValue());
      if (digest == null) {
        explain(engine, part.getValue() == tenancy, locals);
        return null;
      }
      digests.put(part.getKey(), digest);
    }
    return digests;
  }

  private static void explain(Engine engine, boolean isTenancy, Map<String, Object> locals) {
    if (isTenancy) {
      engine.warn(
          "Nothing is cached for a tenant whose id, filter parameter or data source key has no cache"
              + " key. Use text, a number, an enum or a record.");
    }
    locals.forEach(
        (name, value) -> {
          if (digestOf(engine, value) == null) {
            engine.environment().report(engine, Problem.noKey(name, value));
          }
        });
  }

  /** Returns a digest of all that a value holds, or null if it has no key. */
  public static @Nullable String digestOf(Engine engine, Object value) {
    var writer = new KeyWriter(engine.shapes());
    if (!writer.value(value)) {
      return null;
    }
    Key version = writer.version();
    return version.equals(Key.EMPTY)
        ? writer.identity().toString()
        : writer.identity().toString() + version;
  }

  public boolean isEmpty() {
    return tenancy.isEmpty() && threadLocals.isEmpty();
  }
}
