package dev.dollhouse.scenarios.stores;

import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.Codec;
import dev.dollhouse.FragmentCache;
import dev.dollhouse.PurgeStatus;
import dev.dollhouse.ValueCache;
import dev.dollhouse.scenarios.site.FakeClock;
import dev.dollhouse.scenarios.site.Warnings;
import dev.dollhouse.testservers.Await;
import dev.dollhouse.testservers.Memcached;
import dev.dollhouse.testservers.Redis;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Builds caches that share one store and one fake clock, with or without a site around them. */
abstract class OnCaches extends OnStore {
  static final Duration TTL = ofHours(1);

  /** One database of each kind serves all tests, each of which has its own namespace. */
  private static final Map<Store, String> DATABASES = new ConcurrentHashMap<>();

  final FakeClock clock = new FakeClock();
  final Source source = new Source();
  final String namespace = "n" + UUID.randomUUID();
  Redis redis;
  Memcached memcached;

  private final Queue<Runnable> queued = new ConcurrentLinkedQueue<>();

  /** Holds its jobs until {@link #runBackgroundJobs}. */
  final Executor background = queued::add;

  final String url(String store) {
    return switch (store) {
      case "memory" -> store;
      case "redis" -> {
        redis = redis == null ? own(Redis.start()) : redis;
        yield redis.url();
      }
      case "memcached" -> {
        memcached = memcached == null ? own(Memcached.start()) : memcached;
        yield memcached.url();
      }
      default ->
          DATABASES.computeIfAbsent(
              Store.valueOf(store.toUpperCase(Locale.ROOT)), kind -> kind.create(this));
    };
  }

  final FragmentCache.Builder on(String store, FragmentCache.Builder builder) {
    return builder.store(url(store)).namespace(namespace).release("1").clock(clock);
  }

  final FragmentCache cache(String store) {
    return cache(store, builder -> {});
  }

  final FragmentCache cache(String store, Consumer<FragmentCache.Builder> settings) {
    FragmentCache.Builder builder = on(store, FragmentCache.builder());
    settings.accept(builder);
    FragmentCache cache = own(builder.build());
    settle(cache);
    return cache;
  }

  static ValueCache.Builder<String> stock(FragmentCache cache) {
    return cache.values("stock", Codec.text(), TTL);
  }

  /** Settles each cache, in order. */
  static void settle(FragmentCache... caches) {
    for (FragmentCache cache : caches) {
      Await.until("the cache has settled", cache.engine()::settle);
    }
  }

  /** Repeats a put until the store accepts it, since a busy machine can time one out. */
  static void put(ValueCache<Object, String> values, Object key, String value) {
    Await.until("the put is accepted", () -> values.put(key, value) == PurgeStatus.ACCEPTED);
  }

  /** Returns how many there were. */
  final int runBackgroundJobs() {
    List<Runnable> jobs = List.copyOf(queued);
    queued.clear();
    jobs.forEach(Runnable::run);
    return jobs.size();
  }

  /** Starts a call on a thread of its own, and returns once that waits or has ended. */
  static <T> CompletableFuture<T> meanwhile(Supplier<T> call) {
    var thread = new AtomicReference<Thread>();
    CompletableFuture<T> result =
        CompletableFuture.supplyAsync(call, job -> thread.set(new Thread(job)));
    thread.get().start();
    Await.until(
        "the call waits",
        () -> result.isDone() || thread.get().getState() == Thread.State.TIMED_WAITING);
    return result.orTimeout(30, TimeUnit.SECONDS);
  }

  /**
   * Returns what is cached, without loading. It tries again, since a read of the store may time
   * out.
   */
  final String cached(ValueCache<Object, String> values, Object key) {
    var found = new AtomicReference<String>();
    var refusal = new IllegalStateException("The loader should not run");
    source.fails(refusal);
    Await.until(
        "the value comes from the cache",
        () -> {
          try {
            found.set(values.get(key));
            return true;
          } catch (IllegalStateException e) {
            assertThat(e).isSameAs(refusal);
            return false;
          }
        });
    source.fails(null);
    return found.get();
  }

  /** Returns the warnings about values, without those of a store that a busy machine made slow. */
  static List<String> valueWarnings() {
    return Warnings.take().stream().filter(line -> line.contains(" of stock ")).toList();
  }
}
