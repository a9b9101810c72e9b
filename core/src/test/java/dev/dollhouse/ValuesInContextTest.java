package dev.dollhouse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.dollhouse.report.Finding;
import java.sql.Connection;
import java.text.SimpleDateFormat;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import javax.sql.DataSource;
import org.apache.shiro.mgt.DefaultSecurityManager;
import org.apache.shiro.subject.SimplePrincipalCollection;
import org.apache.shiro.subject.Subject;
import org.apache.shiro.util.ThreadContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.jdbc.datasource.LazyConnectionDataSourceProxy;
import org.springframework.jdbc.datasource.lookup.AbstractRoutingDataSource;

/** A loader that finds its tenant or user by itself, as ordinary services do. */
@SuppressWarnings("ThreadLocalUsage") // Applications keep them in beans too.
class ValuesInContextTest {
  private static final AtomicBoolean REPORTS_INITIALIZED = new AtomicBoolean();

  private final AtomicInteger loads = new AtomicInteger();
  private final GenericApplicationContext spring = new GenericApplicationContext();
  private FragmentCache cache = builder().build();

  static final class Shop {
    static final ThreadLocal<Object> CURRENT = new ThreadLocal<>();
    static final ThreadLocal<String> REQUEST_ID = new ThreadLocal<>();
    static final ThreadLocal<Object> SCRATCH = new ThreadLocal<>();
    static final ThreadLocal<Connection> CONNECTION =
        ThreadLocal.withInitial(
            () -> {
              throw new AssertionError("A connection was opened");
            });
    static final ThreadLocal<String> REQUIRED =
        ThreadLocal.withInitial(
            () -> {
              throw new IllegalStateException("None is set");
            });
  }

  enum Singleton {
    INSTANCE;

    @SuppressWarnings("ImmutableEnumChecker")
    final ThreadLocal<String> current = new ThreadLocal<>();
  }

  static final class Holder extends InheritableThreadLocal<String> {}

  static final class Holders {
    static final Holder CURRENT = new Holder();
  }

  /** Mentions a thread-local, and has none. */
  static final class Reports {
    static {
      REPORTS_INITIALIZED.set(true);
    }

    static ThreadLocal<String> make() {
      return new ThreadLocal<>();
    }
  }

  public static class Accounts {
    private final ThreadLocal<String> current = new ThreadLocal<>();

    public ThreadLocal<String> current() {
      return current;
    }
  }

  @AfterEach
  void close() {
    List.of(
            Shop.CURRENT,
            Shop.REQUEST_ID,
            Shop.SCRATCH,
            Singleton.INSTANCE.current,
            Holders.CURRENT)
        .forEach(ThreadLocal::remove);
    ThreadContext.remove();
    cache.close();
    spring.close();
  }

  @Test
  void aStaticFieldKeepsValuesApart() {
    assertApart(Shop.CURRENT, options -> options);
  }

  @Test
  void soDoesASingletonsField() {
    assertApart(Singleton.INSTANCE.current, options -> options);
  }

  @Test
  void soDoesASubclassOfAnotherName() {
    assertApart(Holders.CURRENT, options -> options);
  }

  @Test
  void soDoesAFieldOfALazyBeanBehindAProxy() {
    spring.registerBean(
        Accounts.class,
        () -> (Accounts) new ProxyFactory(new Accounts()).getProxy(),
        bean -> bean.setLazyInit(true));
    startSpring();

    assertApart(spring.getBean(Accounts.class).current(), options -> options);
  }

  @Test
  void aLoaderOnAnotherThreadHasItsCallersThreadLocals() {
    Thread caller = Thread.currentThread();
    ValueCache<String, String> value =
        value(
            options -> options.timeout(Duration.ofMinutes(1)),
            () -> Shop.CURRENT.get() + " " + (Thread.currentThread() == caller));

    for (String shop : List.of("north", "south", "north")) {
      Shop.CURRENT.set(shop);
      assertThat(value.get("")).isEqualTo(shop + " false");
    }
    Shop.CURRENT.remove();
    assertThat(value.get("")).isEqualTo("null false");
    assertThat(loads).hasValue(3);
  }

  @Test
  void aMapThatIsEmptiedDuringALoadOnAnotherThreadStoresNothingWrong() {
    Map<String, String> context = new HashMap<>(Map.of("shop", "north"));
    Shop.CURRENT.set(context);
    var ends = new AtomicBoolean(true);
    ValueCache<String, String> value =
        value(
            options -> options.timeout(Duration.ofMinutes(1)),
            () -> {
              if (ends.getAndSet(false)) {
                context.clear();
                return "nobody";
              }
              return "north";
            });

    assertThat(value.get("")).isEqualTo("north");
  }

  @Test
  void aSharedValueLeavesThreadLocalsOut() {
    ValueCache<String, String> value = value(ValueCache.Builder::shared, () -> "rates");

    assertThat(loadsFor(value, Shop.CURRENT)).isOne();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"REQUEST_ID", "Shop.REQUEST_ID", "dev.dollhouse.ValuesInContextTest$Shop", "Shop"})
  void theSettingLeavesOneOut(String name) {
    cache.close();
    cache = builder().set("dollhouse.shared-thread-locals", "Other.ID, " + name).build();

    assertThat(loadsFor(value(options -> options, () -> "rates"), Shop.REQUEST_ID)).isOne();
  }

  @Test
  void aToolThatAThreadReusesIsNoPartOfTheKey() {
    ValueCache<String, String> value = value(options -> options, () -> "rates");

    for (Object tool : List.of(new SimpleDateFormat("d"), new byte[64])) {
      Shop.SCRATCH.set(tool);
      assertThat(value.get("")).isEqualTo("rates");
    }
    assertThat(loads).hasValue(1);
  }

  @Test
  void aClassWithoutAThreadLocalIsNotInitialized() {
    assertThat(value(options -> options, () -> "rates").get("")).isEqualTo("rates");
    assertThat(REPORTS_INITIALIZED).isFalse();
  }

  @Test
  void aThreadLocalWithoutAKeyIsNeverShared() {
    ValueCache<String, String> value = value(options -> options, () -> Shop.CURRENT.get() + "");

    for (String name : List.of("ann", "bob")) {
      Shop.CURRENT.set(
          new Object() {
            @Override
            public String toString() {
              return name;
            }
          });
      assertThat(value.get("")).isEqualTo(name);
    }
    assertThat(cache.report().findings())
        .extracting(Finding::id, Finding::place)
        .containsExactly(
            tuple("opaque-value", "thread-local dev.dollhouse.ValuesInContextTest.Shop.CURRENT"));
  }

  @Test
  void aJobsRefreshReachesTheCopiesOfCallersWithThreadLocals() {
    ValueCache<String, String> value = value(options -> options, () -> "rates " + loads);
    Shop.CURRENT.set("north");
    assertThat(value.get("")).isEqualTo("rates 1");

    Shop.CURRENT.remove();
    value.refresh("");

    Shop.CURRENT.set("north");
    assertThat(value.get("")).isEqualTo("rates 3");
  }

  @Test
  void aRoutingDataSourceKeepsEvenSharedValuesApart() {
    route(Shop.CURRENT::get);

    assertApart(Shop.CURRENT, ValueCache.Builder::shared);
  }

  @Test
  void aRouterMayItselfGetAValue() {
    ValueCache<String, String> databases =
        cache.values("databases", Codec.text(), Duration.ofHours(1)).build(shop -> shop + "-db");
    route(() -> databases.get(String.valueOf(Shop.CURRENT.get())));

    assertApart(Shop.CURRENT, ValueCache.Builder::shared);
  }

  @Test
  void replicasThatTakeTurnsShareAValue() {
    var turn = new AtomicInteger();
    route(() -> turn.incrementAndGet() % 3);
    ValueCache<String, String> value = value(options -> options, () -> "rates");

    for (int i = 0; i < 6; i++) {
      assertThat(value.get("")).isEqualTo("rates");
    }
    assertThat(loads).hasValue(1);
  }

  @Test
  void aLoaderWhoseExecutorWouldUseAnotherDatabaseRunsOnTheCallersThread() {
    route(Shop.CURRENT::get);

    assertApart(Shop.CURRENT, options -> options.shared().timeout(Duration.ofMinutes(1)));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void shirosUserKeepsValuesApart(boolean timed) {
    ValueCache<String, String> value =
        value(
            options -> timed ? options.timeout(Duration.ofMinutes(1)) : options,
            () -> "orders of " + ThreadContext.getSubject().getPrincipal());

    for (String name : List.of("ann", "bob", "ann")) {
      ThreadContext.bind(
          new Subject.Builder(new DefaultSecurityManager())
              .principals(new SimplePrincipalCollection(name, "shop"))
              .sessionCreationEnabled(false)
              .buildSubject());
      assertThat(value.get("")).isEqualTo("orders of " + name);
    }
    assertThat(loads).hasValue(2);
  }

  private static FragmentCache.Builder builder() {
    return FragmentCache.builder(Map.of()).release("1").mode("dev");
  }

  private void route(Supplier<Object> key) {
    var routing =
        new AbstractRoutingDataSource() {
          @Override
          protected Object determineCurrentLookupKey() {
            return key.get();
          }
        };
    routing.setTargetDataSources(Map.of());
    routing.setDefaultTargetDataSource(new DriverManagerDataSource());
    routing.afterPropertiesSet();
    spring.registerBean(DataSource.class, () -> new LazyConnectionDataSourceProxy(routing));
    startSpring();
  }

  private void startSpring() {
    spring.refresh();
    cache.engine().environment().addBeans(spring);
  }

  private ValueCache<String, String> value(
      UnaryOperator<ValueCache.Builder<String>> options, Supplier<String> loader) {
    return options
        .apply(cache.values("value", Codec.text(), Duration.ofHours(1)))
        .build(
            key -> {
              loads.incrementAndGet();
              return loader.get();
            });
  }

  private void assertApart(
      ThreadLocal<? super String> current, UnaryOperator<ValueCache.Builder<String>> options) {
    ValueCache<String, String> value = value(options, () -> "notes of " + current.get());

    for (String shop : List.of("north", "south", "north", "south")) {
      current.set(shop);
      assertThat(value.get("")).isEqualTo("notes of " + shop);
    }
    assertThat(loads).hasValue(2);
  }

  private int loadsFor(ValueCache<String, String> value, ThreadLocal<? super String> current) {
    for (String each : List.of("a", "b")) {
      current.set(each);
      assertThat(value.get("")).isEqualTo("rates");
    }
    return loads.get();
  }
}
