package dev.dollhouse.thymeleaf;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.HashMap;
import org.jspecify.annotations.Nullable;
import org.thymeleaf.context.EngineContext;
import org.thymeleaf.context.IEngineContext;
import org.thymeleaf.context.ILazyContextVariable;

/**
 * Finds a lazy variable without loading it, in a context that has no web request. {@link
 * EngineContext#getVariable} would load the value, so this class reads the context's private
 * fields.
 */
final class LazyVariables {
  private static final VarHandle LEVELS = field("maps", HashMap[].class);
  private static final VarHandle TOP = field("index", int.class);

  private LazyVariables() {}

  static @Nullable ILazyContextVariable<?> find(IEngineContext context, String name) {
    if (context instanceof EngineContext own) {
      var levels = (HashMap<?, ?>[]) LEVELS.get(own);
      for (int i = (int) TOP.get(own); i >= 0; i--) {
        Object value = levels[i] == null ? null : levels[i].get(name);
        if (value != null) {
          return value instanceof ILazyContextVariable<?> lazy ? lazy : null;
        }
      }
    }
    return null;
  }

  private static VarHandle field(String name, Class<?> type) {
    try {
      return MethodHandles.privateLookupIn(EngineContext.class, MethodHandles.lookup())
          .findVarHandle(EngineContext.class, name, type);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("This version of Thymeleaf is not supported. Use 3.1.", e);
    }
  }
}
