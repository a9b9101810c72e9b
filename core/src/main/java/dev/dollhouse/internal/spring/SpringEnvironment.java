package dev.dollhouse.internal.spring;

import dev.dollhouse.internal.block.Engine;
import dev.dollhouse.internal.block.Environment;
import dev.dollhouse.internal.block.Frameworks;
import dev.dollhouse.internal.block.RequestState;
import dev.dollhouse.internal.context.Reentry;
import dev.dollhouse.internal.context.Tenancy;
import dev.dollhouse.internal.context.ThreadLocals;
import dev.dollhouse.internal.context.UserOrigins;
import dev.dollhouse.internal.othercache.CacheTracker;
import java.security.Principal;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The engine's {@link Environment} in a running application. It uses whichever parts of Spring are
 * present, and works without any.
 */
public final class SpringEnvironment implements Environment {
  static final boolean CONTEXT = Frameworks.has("org.springframework.context.ApplicationContext");
  private static final boolean WEB =
      Frameworks.has("org.springframework.web.context.request.RequestContextHolder");
  static final boolean SECURITY =
      Frameworks.has("org.springframework.security.core.context.SecurityContextHolder");

  private final boolean watchesSecurity;
  private final BeanKinds kinds = new BeanKinds();
  private final ThreadLocals threadLocals;
  private final RoutingDataSources routers;
  private final @Nullable SpringBeans beans;
  private final Reentry reentry = new Reentry();

  /**
   * Searches the application's classes for thread-locals, unless the cache is off.
   *
   * @param sharedThreadLocals the names of the thread-locals to leave out of keys
   * @param caller a class of the application, if one is known
   */
  public SpringEnvironment(
      boolean enabled, List<String> sharedThreadLocals, @Nullable Class<?> caller) {
    var locals = new ThreadLocals(sharedThreadLocals);
    this.threadLocals = locals;
    this.routers = new RoutingDataSources(() -> locals.read(null, false));
    this.beans = CONTEXT && enabled ? new SpringBeans(locals, routers::add) : null;
    if (enabled) {
      locals.addClassPath(Thread.currentThread().getContextClassLoader());
      if (caller != null) {
        locals.addPackageOf(caller);
      }
    }
    this.watchesSecurity = SECURITY && enabled;
    if (watchesSecurity) {
      SpringSecurity.acquire();
    }
  }

  /** Connects this to its engine. Call it before any beans are added. */
  public void start(Engine engine) {
    threadLocals.guard(engine);
    if (beans != null) {
      beans.hooks.reportTo(new CacheTracker(engine));
    }
  }

  @Override
  public void beforeRender() {
    if (watchesSecurity) {
      SpringSecurity.beforeRender();
    }
  }

  @Override
  public boolean isWatching() {
    return !SECURITY || SpringSecurity.isWatching();
  }

  @Override
  public boolean isScoped(Object bean) {
    return kinds.of(bean) == BeanKinds.Kind.SCOPED;
  }

  @Override
  public @Nullable String singletonName(Object value) {
    return beans == null ? null : beans.nameOf(value);
  }

  @Override
  public List<String> requestAttributes() {
    return WEB ? SpringRequest.attributes() : List.of();
  }

  @Override
  public boolean isService(Object value) {
    return kinds.of(value) == BeanKinds.Kind.SERVICE;
  }

  @Override
  public @Nullable Object keyable(@Nullable Object value) {
    return SpringErrors.keyable(value);
  }

  @Override
  public @Nullable Object locale() {
    return CONTEXT ? SpringLocale.current() : null;
  }

  @Override
  public @Nullable Object tenancy(@Nullable RequestState state) {
    return tenancy(true);
  }

  private @Nullable Object tenancy(boolean withFilters) {
    findNewBeans();
    if ((!Tenancy.hasSources() && routers.isEmpty()) || !reentry.enter()) {
      return null;
    }
    try {
      return Tenancy.read(routers, withFilters);
    } finally {
      reentry.leave();
    }
  }

  private void findNewBeans() {
    if (beans != null) {
      beans.catchUp();
    }
  }

  @Override
  public SortedMap<String, Object> threadLocals(@Nullable RequestState state, boolean watched) {
    findNewBeans();
    threadLocals.addNewPlugins();
    return threadLocals.read(state, watched);
  }

  @Override
  public void addCode(Class<?> type) {
    threadLocals.addCode(type);
  }

  @Override
  public Set<String> addedCode() {
    return threadLocals.addedCode();
  }

  @Override
  public Carrier carrier() {
    return threadLocals.carrier();
  }

  @Override
  public List<Problem> problems() {
    return threadLocals.problems();
  }

  @Override
  public void report(Engine engine, Problem problem) {
    threadLocals.report(engine, problem);
  }

  @Override
  public List<?> originOf(@Nullable Principal principal) {
    // Hibernate's filters are left out: they narrow what a user sees, but do not make it another
    // user.
    Object tenancy = tenancy(false);
    List<Object> origin = new ArrayList<>(UserOrigins.of(principal));
    origin.addAll(threadLocals.tenants());
    if (tenancy != null) {
      origin.add(tenancy);
    }
    return origin;
  }

  @Override
  public @Nullable SignIn signIn() {
    return SECURITY ? SpringSecurity.signIn() : null;
  }

  @Override
  public boolean deferToCommit(BooleanSupplier work) {
    return SpringTransactions.onEnd(
        committed -> {
          if (committed) {
            var unused = work.getAsBoolean();
          }
        });
  }

  @Override
  public void addBeans(Object container) {
    if (beans != null && beans.add(container)) {
      beans.catchUp();
    }
  }

  @Override
  public void close() {
    if (watchesSecurity) {
      SpringSecurity.release();
    }
  }
}
