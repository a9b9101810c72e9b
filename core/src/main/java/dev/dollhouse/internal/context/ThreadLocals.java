package dev.dollhouse.internal.context;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.ImmutableSortedMap;
import dev.dollhouse.internal.block.Engine;
import dev.dollhouse.internal.block.Environment.Carrier;
import dev.dollhouse.internal.block.Environment.Problem;
import dev.dollhouse.internal.block.RequestState;
import dev.dollhouse.internal.context.ThreadLocalField.Content;
import dev.dollhouse.internal.key.KeyWriter;
import dev.dollhouse.internal.key.Shapes;
import dev.dollhouse.internal.key.Watched;
import dev.dollhouse.internal.store.Input;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Reads the application's thread-locals for a key, and carries them to another thread for a
 * background load. Thread-safe.
 */
public final class ThreadLocals {
  private final ThreadLocalSearch search;
  private final ThreadLocalWatch watch = new ThreadLocalWatch();
  private final Reentry reentry = new Reentry();
  private final Shapes shapes = new Shapes(List.of());
  private final Map<Class<?>, Content> contents = new ConcurrentHashMap<>();
  private final Set<String> searched = ConcurrentHashMap.newKeySet();

  /**
   * The thread-locals that were found only after caching began. They are keyed even while unset, so
   * that no key matches an entry that was stored without them.
   */
  private final Set<String> foundLate = ConcurrentHashMap.newKeySet();

  private final Set<String> addedCode = ConcurrentHashMap.newKeySet();
  private ClassLoader loader = ThreadLocals.class.getClassLoader();
  private volatile List<ThreadLocalField> fields = List.of();
  private volatile boolean asksForUser;
  private volatile long pluginsVersion;
  private @Nullable Engine engine;

  /**
   * Starts with no thread-local known.
   *
   * @param shared the names in {@code dollhouse.shared-thread-locals}
   */
  public ThreadLocals(List<String> shared) {
    this.search = new ThreadLocalSearch(shared);
  }

  /** Searches the application that a class loader holds. */
  public synchronized void addClassPath(@Nullable ClassLoader given) {
    loader = requireNonNullElse(given, loader);
    search.addRoots(loader, ApplicationClasses.roots(loader));
    publish();
  }

  /** Searches the root package of a class that is known to be the application's. */
  public synchronized void addPackageOf(Class<?> type) {
    if (type.getClassLoader() != null) {
      search.addRoots(type.getClassLoader(), Set.of(ApplicationClasses.rootOf(type.getName())));
      publish();
    }
  }

  /** Searches beans, given by name. */
  public synchronized void addBeans(Map<String, Object> beans) {
    search.addBeans(beans, loader);
    publish();
  }

  /** Searches the plugins that are no beans, if there are new ones. */
  public void addNewPlugins() {
    long version = SqlPlugins.version();
    if (version != pluginsVersion) {
      synchronized (this) {
        if (version != pluginsVersion) {
          search.addRegisteredPlugins(loader);
          publish();
          pluginsVersion = version;
        }
      }
    }
  }

  /** Searches a class whose code is about to run unwatched, unless that has been done. */
  public void addCode(Class<?> type) {
    if (type.getClassLoader() == null || searched.contains(type.getName())) {
      return;
    }
    synchronized (this) {
      search.addCode(type, type.getClassLoader());
      Set<String> known = fields.stream().map(field -> field.name).collect(Collectors.toSet());
      search.found().stream()
          .map(field -> field.name)
          .filter(name -> !known.contains(name))
          .forEach(
              name -> {
                foundLate.add(name);
                addedCode.add(type.getName());
              });
      publish();
      searched.add(type.getName());
    }
  }

  /** Returns the names of the classes with which {@link #addCode} has found a thread-local. */
  public Set<String> addedCode() {
    return Collections.unmodifiableSet(addedCode);
  }

  private void publish() {
    fields = search.found();
    asksForUser = search.asksForUser();
    String unreadable = search.unreadable();
    if (unreadable != null && engine != null) {
      engine.turnOff(
          "the class file of "
              + unreadable
              + " cannot be read, so a thread-local that holds a user or tenant could be missed. Ship it"
              + " unencrypted, or use a newer Dollhouse if it is for a newer Java.");
    }
  }

  /** Sets the engine to turn off if a class file cannot be searched, now or later. */
  public synchronized void guard(Engine guarded) {
    engine = guarded;
    publish();
  }

  /**
   * Returns the values of the thread-locals that are set, by name, and any {@link UnwatchedUser}.
   *
   * @param watched whether {@link ThreadLocalWatch} checks the values
   */
  public SortedMap<String, Object> read(@Nullable RequestState state, boolean watched) {
    if ((fields.isEmpty() && !UnwatchedUser.IS_POSSIBLE && !asksForUser) || !reentry.enter()) {
      return ImmutableSortedMap.of();
    }
    try {
      SortedMap<String, Object> values = new TreeMap<>();
      for (ThreadLocalField field : fields) {
        Object value = keyable(valueOf(field), state);
        if (value != null || foundLate.contains(field.name)) {
          values.put(field.name, requireNonNullElse(value, List.of()));
        }
        if (watched && value != null && state != null) {
          watch.sample(field, value, state);
        }
      }
      Object user = UnwatchedUser.current(state, asksForUser);
      if (user != null) {
        values.put("user", user);
      }
      return Collections.unmodifiableSortedMap(values);
    } finally {
      reentry.leave();
    }
  }

  /** Returns the values of the thread-locals whose field or class has "tenant" in its name. */
  public List<Object> tenants() {
    List<Object> values = new ArrayList<>(0);
    for (ThreadLocalField field : fields) {
      Object value = field.holdsTenant ? keyable(field.value(), null) : null;
      if (value != null) {
        values.add(List.of(field.name, value));
      }
    }
    return values;
  }

  private @Nullable Object valueOf(ThreadLocalField field) {
    Object value = field.value();
    boolean isTool =
        field.mayHoldTool
            && !shapes.isScalar(value)
            && contentOf(requireNonNull(value)) == Content.DATA
            && !new KeyWriter(shapes).value(value);
    return isTool ? null : value;
  }

  private Content contentOf(Object value) {
    return contents.computeIfAbsent(value.getClass(), ThreadLocalField::contentOf);
  }

  private @Nullable Object keyable(@Nullable Object value, @Nullable RequestState state) {
    if (value == null || value instanceof String) {
      return value;
    } else if (value instanceof Watched) {
      // A request or session that reports each read by itself.
      return null;
    }
    return switch (contentOf(value)) {
      case DATA -> value;
      case TOOL -> null;
      // A request that a filter put in a thread-local reports reads of its headers, cookies and
      // session. It does not report reads of its URL and user, so those are keyed here.
      case REQUEST -> state == null ? null : Arrays.asList(state.value(Input.URL), state.user());
    };
  }

  /** Notes this thread's values, to give them to another thread. */
  public Carrier carrier() {
    List<ThreadLocalField> known = fields;
    List<@Nullable Object> values = valuesOf(known);
    Carrier user = UnwatchedUser.carrier();
    return new Carrier() {
      @Override
      public <T> T call(Supplier<T> work) {
        List<@Nullable Object> before = valuesOf(known);
        set(known, values);
        try {
          return user.call(work);
        } finally {
          set(known, before);
        }
      }
    };
  }

  private List<@Nullable Object> valuesOf(List<ThreadLocalField> known) {
    List<@Nullable Object> values = new ArrayList<>(known.size());
    known.forEach(field -> values.add(dataOf(field)));
    return values;
  }

  /**
   * Returns the value to carry to another thread. That is null for a tool or a request, which two
   * threads must not share.
   */
  private @Nullable Object dataOf(ThreadLocalField field) {
    Object value = valueOf(field);
    return keyable(value, null) == null ? null : value;
  }

  /**
   * Sets this thread's values. It leaves alone the thread's own tools, and a request that the
   * application's executor gave it.
   */
  private void set(List<ThreadLocalField> known, List<@Nullable Object> values) {
    for (int i = 0; i < known.size(); i++) {
      ThreadLocal<@Nullable Object> local = known.get(i).threadLocal();
      if (local != null && values.get(i) != null) {
        local.set(values.get(i));
      } else if (local != null && dataOf(known.get(i)) != null) {
        local.remove();
      }
    }
  }

  public void report(Engine reader, Problem problem) {
    watch.report(reader, problem);
  }

  public List<Problem> problems() {
    return watch.problems();
  }
}
