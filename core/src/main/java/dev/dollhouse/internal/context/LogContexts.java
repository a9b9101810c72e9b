package dev.dollhouse.internal.context;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * The entries of a logging context, such as SLF4J's MDC, that code reads back. Each counts as a
 * thread-local. Those that are only written for the log do not. Not thread-safe.
 */
final class LogContexts {
  /** The classes, each with its method that copies all the entries. */
  private static final Map<String, String> CONTEXTS =
      Map.of(
          "org/slf4j/MDC", "getCopyOfContextMap",
          "org/apache/logging/log4j/ThreadContext", "getContext",
          "org/apache/log4j/MDC", "getContext",
          "org/jboss/logging/MDC", "getMap");

  /** The entries that name a request and not a visitor. Keying one would end all hits. */
  private static final Pattern OF_REQUEST =
      Pattern.compile(
          "(?i).*(trace|span|request|req|correlation)[-_.]?id|trace[-_]?(parent|flags)");

  private static final String ALL = "*";

  /** By context, the names that are read. */
  private final SetMultimap<String, String> read = HashMultimap.create();

  /** By context, the classes that copy it, and those that fill it from a copy. */
  private final SetMultimap<String, String> copiers = HashMultimap.create();

  private final SetMultimap<String, String> restorers = HashMultimap.create();

  static boolean isOne(String internalName) {
    return CONTEXTS.containsKey(internalName);
  }

  void add(String owner, MethodNode method) {
    String topClass = owner.replaceFirst("\\$.*", "");
    for (AbstractInsnNode instruction : method.instructions) {
      if (instruction instanceof MethodInsnNode call && isOne(call.owner)) {
        switch (call.name) {
          case "get", "containsKey" ->
              read.put(
                  call.owner,
                  call.getPrevious() instanceof LdcInsnNode name ? name.cst.toString() : ALL);
          case "getCopyOfContextMap", "getContext", "getImmutableContext", "getMap" ->
              copiers.put(call.owner, topClass);
          case "setContextMap", "putAll" -> restorers.put(call.owner, topClass);
          default -> {}
        }
      }
    }
  }

  @SuppressWarnings("ThreadLocalUsage") // An entry is a view, and holds no value itself.
  List<ThreadLocalField> entries(ClassLoader loader) {
    List<ThreadLocalField> entries = new ArrayList<>();
    for (String context : CONTEXTS.keySet()) {
      Set<String> names = new HashSet<>(read.get(context));
      // A class that copies the context and also restores it only carries it to another thread.
      if (!restorers.get(context).containsAll(copiers.get(context))) {
        names.add(ALL);
      }
      names.removeIf(OF_REQUEST.asMatchPredicate());
      try {
        for (String name : names) {
          var entry = new Entry(Class.forName(context.replace('/', '.'), false, loader), name);
          entries.add(
              new ThreadLocalField(context.replace('/', '.'), name, "", false, () -> entry));
        }
      } catch (ReflectiveOperationException ignored) {
        // The application leaves that library out, so it cannot use it.
      }
    }
    return entries;
  }

  /** One entry, or all of them as a map, in the form of a thread-local. */
  private static final class Entry extends ThreadLocal<@Nullable Object> {
    private final String name;
    private final Method get;
    private final Method put;
    private final Method remove;

    Entry(Class<?> context, String name) throws NoSuchMethodException {
      this.name = name;
      this.get =
          name.equals(ALL)
              ? context.getMethod(requireNonNull(CONTEXTS.get(Type.getInternalName(context))))
              : context.getMethod("get", String.class);
      this.put =
          context.getMethod(
              "put", String.class, context.getMethod("get", String.class).getReturnType());
      this.remove = context.getMethod("remove", String.class);
    }

    @Override
    public @Nullable Object get() {
      if (!name.equals(ALL)) {
        return call(get, name);
      }
      Map<String, Object> all = new TreeMap<>();
      if (call(get) instanceof Map<?, ?> entries) {
        entries.forEach((key, value) -> all.put(String.valueOf(key), value));
      }
      all.keySet().removeIf(OF_REQUEST.asMatchPredicate());
      return all.isEmpty() ? null : all;
    }

    @Override
    public void set(@Nullable Object value) {
      remove();
      entriesOf(value).forEach((key, each) -> call(put, key, each));
    }

    @Override
    public void remove() {
      entriesOf(get()).keySet().forEach(key -> call(remove, key));
    }

    private Map<?, ?> entriesOf(@Nullable Object value) {
      return value == null ? Map.of() : name.equals(ALL) ? (Map<?, ?>) value : Map.of(name, value);
    }

    @CanIgnoreReturnValue
    private static @Nullable Object call(Method method, Object... arguments) {
      try {
        return method.invoke(null, arguments);
      } catch (ReflectiveOperationException e) {
        throw new IllegalStateException(method + " failed", e);
      }
    }
  }
}
