package dev.dollhouse.storetests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.dollhouse.Codec;
import dev.dollhouse.FragmentCache;
import dev.dollhouse.ScheduledPurge;
import dev.dollhouse.ValueCache;
import dev.dollhouse.spi.NativeLog;
import dev.dollhouse.spi.RemoteStore;
import dev.dollhouse.spi.RemoteStore.Write;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/**
 * The rules that every {@link RemoteStore} must follow, as JUnit tests. To test a store of your
 * own, extend this class and implement {@link #open}.
 *
 * <p>Each test uses a namespace of its own, so the server need not be empty. The tests leave keys
 * behind, and the server must have room for about 20 MB without evicting.
 */
@Timeout(120)
public abstract class RemoteStoreContract {
  private static final Duration HOUR = Duration.ofHours(1);
  private static final Duration PATIENCE = Duration.ofSeconds(20);

  /** A block's label of the greatest length. The namespace has the greatest length too. */
  private static final String BLOCK = "shop/card.html_" + "x".repeat(85);

  private final String namespace = UUID.randomUUID() + "-".repeat(28);
  private final Deque<Runnable> closers = new ArrayDeque<>();

  /** For a subclass. */
  protected RemoteStoreContract() {}

  /**
   * Opens a new connection to the store, as another node would. Every call must reach the same
   * server. The tests close the result.
   */
  protected abstract RemoteStore open();

  /** Returns the namespace of this test's keys, for a store whose constructor needs it. */
  protected final String namespace() {
    return namespace;
  }

  @AfterEach
  public void closeStores() {
    while (!closers.isEmpty()) {
      closers.pop().run();
    }
  }

  @Test
  public void getAllGivesAValueOrNullForEachKeyInOrder() {
    RemoteStore store = connect();
    // Shuffled, and with one key twice.
    List<Integer> numbers = IntStream.range(0, 600).map(n -> n * 7 % 599).boxed().toList();
    store.putAll(
        IntStream.range(0, 300).mapToObj(n -> new Write(key(2 * n), bytes(2 * n), HOUR)).toList());

    List<byte @Nullable []> found = connect().getAll(numbers.stream().map(this::key).toList());

    assertEquals(numbers.size(), found.size(), "the number of values");
    for (int i = 0; i < found.size(); i++) {
      int number = numbers.get(i);
      assertArrayEquals(number % 2 == 0 ? bytes(number) : null, found.get(i), "value " + i);
    }
  }

  @Test
  public void anyBytesAreKeptAndEveryNodeSeesTheLatest() {
    RemoteStore store = connect();
    RemoteStore other = connect();
    for (int size : new int[] {1, 0, 5000, Math.min(store.maxValueSize(), 2_000_000), 3}) {
      store.put(key(1), noise(size), HOUR);
      assertArrayEquals(noise(size), get(other, key(1)), "a value of " + size + " bytes");
    }
  }

  @Test
  public void longKeysThatDifferInOnePlaceAreApart() {
    RemoteStore store = connect();
    List<String> keys = new ArrayList<>(List.of(key(1), key(2)));
    if (store.nativeLog(namespace).isEmpty()) {
      String start = (key(1) + ":{log}" + ".".repeat(250)).substring(0, 249);
      Collections.addAll(keys, start + 'a', start + 'A');
    }
    keys.forEach(key -> store.put(key, bytes(key), HOUR));
    keys.forEach(key -> assertArrayEquals(bytes(key), get(store, key), key));
  }

  @Test
  public void replaceWritesOnlyOverTheExpectedValue() {
    RemoteStore store = connect();
    String key = key(1);

    assertFalse(store.replace(key, bytes("a"), bytes("b"), HOUR), "replaced an absent value");
    assertNull(get(store, key), "a replace that failed has written");
    assertTrue(store.replace(key, null, bytes("a"), HOUR), "did not add a value");
    assertFalse(store.replace(key, null, bytes("b"), HOUR), "added over a value");
    assertFalse(store.replace(key, bytes("A"), bytes("b"), HOUR), "replaced another value");
    assertTrue(store.replace(key, bytes("a"), noise(5000), HOUR), "did not replace the value");
    assertTrue(connect().replace(key, noise(5000), bytes(""), HOUR), "did not compare the bytes");
    assertFalse(store.replace(key, null, bytes("b"), HOUR), "took an empty value for none");
    assertTrue(store.replace(key, bytes(""), bytes("c"), HOUR), "did not replace an empty value");
    assertArrayEquals(bytes("c"), get(store, key));
  }

  @Test
  public void replaceIsAtomicAcrossNodesAndThreads() throws Exception {
    List<RemoteStore> stores = List.of(connect(), connect());
    int threads = 4;
    int rounds = 25;
    var together = new CyclicBarrier(threads);
    var winners = new AtomicInteger();
    List<Callable<Boolean>> racers = new ArrayList<>();
    for (int thread = 0; thread < threads; thread++) {
      RemoteStore store = stores.get(thread % 2);
      byte[] own = bytes(thread);
      racers.add(
          () -> {
            for (int round = 0; round < rounds; round++) {
              together.await(PATIENCE.toSeconds(), TimeUnit.SECONDS);
              winners.addAndGet(store.replace(key(round), null, bytes("first"), HOUR) ? 1 : 0);
              together.await(PATIENCE.toSeconds(), TimeUnit.SECONDS);
              winners.addAndGet(store.replace(key(round), bytes("first"), own, HOUR) ? 1 : 0);
            }
            return true;
          });
    }
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    closers.push(pool::shutdownNow);
    for (Future<Boolean> racer : pool.invokeAll(racers)) {
      racer.get();
    }

    assertEquals(2 * rounds, winners.get(), "each race must have one winner");
  }

  @Test
  public void eachWriteSetsTheLifetime() {
    RemoteStore store = connect();
    Duration moment = Duration.ofMillis(300);
    store.put(key(1), bytes("long"), Duration.ofDays(31));
    store.replace(key(2), null, bytes("long"), Duration.ofDays(3700));
    store.put(key(3), bytes("short"), moment);
    store.put(key(3), bytes("long"), HOUR);
    store.put(key(4), bytes("long"), HOUR);
    store.replace(key(4), bytes("long"), bytes("short"), moment);
    store.putAll(List.of(new Write(key(5), bytes("short"), Duration.ofMillis(1))));
    store.replace(key(6), null, bytes("short"), moment);
    store.put(key(7), bytes("short"), moment);

    List<String> brief = List.of(key(4), key(5), key(6), key(7));
    await("short lifetimes end", () -> store.getAll(brief).stream().allMatch(Objects::isNull));

    assertFalse(
        store.replace(key(4), bytes("short"), bytes("new"), HOUR), "replaced an expired value");
    assertTrue(store.replace(key(6), null, bytes("new"), HOUR), "an expired key must be absent");
    store.sweep();
    for (int n = 1; n <= 3; n++) {
      assertArrayEquals(bytes("long"), get(store, key(n)), "a lifetime ended early");
    }
  }

  @Test
  public void nodesShareLargeValuesAndPurges() {
    String large = Base64.getEncoder().encodeToString(noise(1_500_000));
    FragmentCache first = cache();
    ValueCache<Integer, String> here = notes(first, large);
    ValueCache<Integer, String> there = notes(cache(), "own");
    // A slow machine may time a read out, so this goes on with other ids and longer pauses.
    var id = new AtomicInteger();
    await(
        "a value reaches the other node",
        () -> {
          here.get(id.incrementAndGet());
          pause(Duration.ofMillis(250L * id.get()));
          return large.equals(there.get(id.get()));
        });

    first.invalidate("notes");

    await("the purge arrives", () -> "own".equals(there.get(id.get())));
  }

  @Test
  public void scheduledPurgesReachOtherNodesAndOutlastTheirOwn() {
    FragmentCache first = cache();
    FragmentCache second = cache();
    ScheduledPurge kept = first.invalidateAt(Instant.now().plus(Duration.ofDays(400)), "kept");
    first.invalidateAt(Instant.now().plus(HOUR), "cancelled");
    await("both arrive", () -> second.scheduledPurges().size() == 2);
    second.scheduledPurges().get(0).cancel();
    await("one is cancelled", () -> first.scheduledPurges().equals(List.of(kept)));
    first.close();
    second.close();

    FragmentCache later = cache();

    await("a new node finds it", () -> later.scheduledPurges().equals(List.of(kept)));
  }

  @Test
  public void anyNativeLogKeepsOrderAndStartsAgainAfterALoss() {
    NativeLog log = connect().nativeLog(namespace).orElse(null);
    if (log == null) {
      return;
    }
    // Purges of the tags a and b.
    byte[] a = {0, 2, 'a'};
    byte[] b = {0, 2, 'b'};
    long generation = log.exchange(0, 0, List.of(a, b)).generation();

    NativeLog.Page page = log.exchange(generation, 0, List.of(a));

    assertEquals(List.of(generation, 3L), List.of(page.generation(), page.head()));
    assertEquals(Set.of(2L, 3L), page.purges().keySet());
    assertArrayEquals(a, page.purges().get(3L));
    assertEquals(Set.of(), log.exchange(generation, 3, List.of()).purges().keySet());
    assertNotEquals(generation, log.exchange(generation, 4, List.of()).generation());
  }

  @Test
  public void anyShardsDeleteByPrefix() {
    RemoteStore store = connect();
    if (store.shards().isEmpty()) {
      return;
    }
    String spared = key(2).replace("shop/", "blog/");
    store.put(key(1), bytes("value"), HOUR);
    store.put(spared, bytes("value"), HOUR);

    assertEquals(1, cache().deleteEntries(BLOCK));

    assertNull(get(store, key(1)));
    assertArrayEquals(bytes("value"), get(store, spared));
  }

  private static ValueCache<Integer, String> notes(FragmentCache cache, String text) {
    return cache.values("notes", Codec.text(), HOUR).build(id -> text);
  }

  private RemoteStore connect() {
    RemoteStore store = open();
    closers.push(store::close);
    return store;
  }

  private FragmentCache cache() {
    FragmentCache cache =
        FragmentCache.builder(Map.of()).namespace(namespace).release("1").store(connect()).build();
    closers.push(cache::close);
    return cache;
  }

  /** Returns a key in the form that Dollhouse uses. */
  private String key(int number) {
    String id = "%s%08x".formatted(namespace.replace("-", ""), number);
    return "dollhouse:%s:%s:{%04x}:%s".formatted(namespace, BLOCK, BLOCK.hashCode() & 0xFFFF, id);
  }

  private static byte @Nullable [] get(RemoteStore store, String key) {
    return store.getAll(List.of(key)).get(0);
  }

  private static byte[] bytes(Object text) {
    return text.toString().getBytes(UTF_8);
  }

  private static byte[] noise(int size) {
    byte[] bytes = new byte[size];
    new Random(size).nextBytes(bytes);
    return bytes;
  }

  private static void await(String what, BooleanSupplier condition) {
    long start = System.nanoTime();
    while (!condition.getAsBoolean()) {
      assertTrue(System.nanoTime() - start < PATIENCE.toNanos(), "Gave up waiting until " + what);
      pause(Duration.ofMillis(20));
    }
  }

  private static void pause(Duration time) {
    LockSupport.parkNanos(time.toNanos());
  }
}
