package dev.dollhouse.internal.block;

import java.security.Principal;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** All that the engine knows of the application's frameworks. Thread-safe. */
public interface Environment {
  /** Makes sure that reads of the signed-in user are seen. Call it before each recorded render. */
  void beforeRender();

  /** Tells whether reads of the signed-in user are still being seen. */
  boolean isWatching();

  /** Tells whether a bean, or the one behind a proxy, belongs to a request, session or the like. */
  boolean isScoped(Object bean);

  /** Tells whether a value is a singleton service, rather than data or a scoped bean. */
  boolean isService(Object value);

  /** Returns the name of a singleton bean, or null if the value is none. */
  @Nullable String singletonName(Object value);

  /** Returns the names of the attributes of Spring's current request, or none without one. */
  List<String> requestAttributes();

  /** Returns the bound object for a binding result without errors. Any other value is itself. */
  @Nullable Object keyable(@Nullable Object value);

  /** Returns the locale and time zone that formatters use on this thread, or null for none. */
  @Nullable Object locale();

  /** Returns what decides which rows a query sees on this thread, or null if nothing does. */
  @Nullable Object tenancy(@Nullable RequestState state);

  /**
   * Returns the application's own thread-locals that are set on this thread, by name.
   *
   * @param watched whether to warn of one that keeps taking new values
   */
  SortedMap<String, Object> threadLocals(@Nullable RequestState state, boolean watched);

  /**
   * Adds the thread-locals that a library's class reads to those that are keyed. Call it before a
   * render runs code of that class which a hit will skip.
   */
  void addCode(Class<?> type);

  /** Returns the names of the classes with which {@link #addCode} has found a thread-local. */
  Set<String> addedCode();

  /** Notes this thread's values of the application's thread-locals, for work on another thread. */
  Carrier carrier();

  /** Runs work with the thread-locals that another thread had, and then puts back this one's. */
  interface Carrier {
    Carrier NONE = Supplier::get;

    <T> T call(Supplier<T> work);
  }

  /** Returns the thread-locals that have been found to cost hits. */
  List<Problem> problems();

  /** Adds to the {@link #problems}, and logs it once. */
  void report(Engine engine, Problem problem);

  /**
   * A thread-local that costs hits.
   *
   * @param multiplies whether it makes ever more keys, rather than having none
   */
  record Problem(String threadLocal, boolean multiplies, String cause, String fix) {
    public static Problem noKey(String threadLocal, Object value) {
      return new Problem(
          threadLocal,
          false,
          "Its value ("
              + value.getClass().getName()
              + ") has no cache key, so values, guest pages and the work that blocks skip are not"
              + " cached while it is set.",
          "Keep text, a record or a model in it or, if nothing that is cached depends on it, list it"
              + " in dollhouse.shared-thread-locals.");
    }
  }

  /**
   * Returns what tells a user from others of the same name: the current tenant, and what the
   * principal, if one is given, says of its issuer or id. It is empty if nothing is known.
   */
  List<?> originOf(@Nullable Principal principal);

  /** Returns who the security framework says is signed in, or null if nobody is. */
  @Nullable SignIn signIn();

  /**
   * A signed-in user.
   *
   * @param origin tells apart users of one name, as an issuer does; empty if nothing is known
   * @param authorities sorted
   */
  record SignIn(@Nullable String name, List<?> origin, List<String> authorities) {}

  /**
   * Defers work until the current transaction has committed, and drops it on a rollback. Returns
   * false, and does nothing, if there is no transaction.
   */
  boolean deferToCommit(BooleanSupplier work);

  /** Makes the beans of a Spring application context or bean factory known. */
  void addBeans(Object container);

  void close();
}
