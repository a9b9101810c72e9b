package dev.dollhouse.benchmarks.value;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.dollhouse.FragmentCache;
import dev.dollhouse.ValueCache;
import dev.dollhouse.benchmarks.contest.Filters;
import dev.dollhouse.benchmarks.servlet.BodyBuffer;
import dev.dollhouse.benchmarks.servlet.MemoryRequest;
import dev.dollhouse.benchmarks.servlet.MemoryResponse;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/**
 * Times a warm {@code get} of each of 100 keys, so that no request is answered from what it has
 * read already. Each key must have been loaded once, and must give what was loaded.
 */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(
    value = 1,
    jvmArgsPrepend = {"-Xms2g", "-Xmx2g"})
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init") // JMH calls the methods that fill the fields.
public class ValueBenchmark {
  private static final String[] KEYS =
      IntStream.range(0, 100).mapToObj(i -> "product-" + i).toArray(String[]::new);
  private static final Duration TTL = Duration.ofHours(1);

  /** The default bound would evict most of the large values. */
  private static final long ROOM_FOR_ALL = 1L << 30;

  @Param("DOLLHOUSE")
  public ValueContestant contestant;

  @Param("SMALL_TEXT")
  public Content content;

  FragmentCache cache;
  private final BodyBuffer body = new BodyBuffer();
  private ToLongFunction<String> reader;
  private FilterChain controller;
  private long expected;
  private long sum;
  private int loads;

  @Benchmark
  public long hits() throws IOException, ServletException {
    if (contestant == ValueContestant.IN_REQUEST) {
      controller.doFilter(new MemoryRequest(), new MemoryResponse(body));
    } else {
      readAll();
    }
    return sum;
  }

  private void readAll() {
    long total = 0;
    for (String key : KEYS) {
      total += reader.applyAsLong(key);
    }
    sum = total;
  }

  @Setup
  public void fill() {
    cache = builder().maxMemory(ROOM_FOR_ALL).build();
    controller = Filters.of(cache).around((request, response) -> readAll());
    reader = open(content.kind);
    readAll();
  }

  FragmentCache.Builder builder() {
    return FragmentCache.builder();
  }

  private <V> ToLongFunction<String> open(Content.Kind<V> kind) {
    V value = kind.source().get();
    ToLongFunction<V> use = kind.use();
    expected = KEYS.length * use.applyAsLong(value);
    Function<String, V> loader =
        key -> {
          loads++;
          return kind.source().get();
        };
    if (contestant == ValueContestant.CAFFEINE) {
      LoadingCache<String, V> peer =
          Caffeine.newBuilder().expireAfterWrite(TTL).build(loader::apply);
      return key -> use.applyAsLong(requireNonNull(peer.get(key)));
    }
    ValueCache<String, V> values = cache.values("bench", kind.codec(), TTL).build(loader);
    return key -> use.applyAsLong(requireNonNull(values.get(key)));
  }

  @TearDown
  public void close() {
    cache.close();
    checkState(loads == KEYS.length, "%s keys took %s loads", KEYS.length, loads);
    checkState(sum == expected, "The values add up to %s, not %s", sum, expected);
  }
}
