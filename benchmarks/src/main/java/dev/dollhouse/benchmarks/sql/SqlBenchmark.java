package dev.dollhouse.benchmarks.sql;

import static com.google.common.base.Preconditions.checkState;

import com.zaxxer.hikari.HikariDataSource;
import dev.dollhouse.Codec;
import dev.dollhouse.FragmentCache;
import dev.dollhouse.ValueCache;
import dev.dollhouse.benchmarks.contest.Filters;
import dev.dollhouse.benchmarks.servlet.BodyBuffer;
import dev.dollhouse.benchmarks.servlet.MemoryRequest;
import dev.dollhouse.benchmarks.servlet.MemoryResponse;
import dev.dollhouse.benchmarks.store.Backend;
import dev.dollhouse.sql.SqlWatch;
import jakarta.servlet.ServletException;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/**
 * Times one call of a DAO, from borrowing its connection to giving it back. Both sides run in a
 * request with Dollhouse's filters, so only the watch differs. A cached value shows the table, so
 * that writes have something to purge.
 */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@OperationsPerInvocation(SqlBenchmark.CALLS)
@Fork(
    value = 1,
    jvmArgsPrepend = {"-Xms1g", "-Xmx1g"})
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init") // JMH calls the methods that fill the fields.
public class SqlBenchmark {
  /** How many calls of the DAO one request makes. */
  static final int CALLS = 5;

  @Param("true")
  public boolean watched;

  @Param("H2")
  public Backend database;

  @Param("1")
  public int rows;

  private final BodyBuffer body = new BodyBuffer();
  private HikariDataSource pool;
  private FragmentCache cache;
  private Filters filters;
  private Posts posts;
  private ValueCache<Integer, String> summary;
  private int likes;

  /** Reads outside any block or value. */
  @Benchmark
  public void select() throws IOException, ServletException {
    request(() -> checkState(posts.by(Posts.AUTHOR).size() == rows));
  }

  /** Reads in a value's loader, and stores the value. */
  @Benchmark
  public void load() throws IOException, ServletException {
    request(() -> checkState(summary.refresh(Posts.AUTHOR) != null));
  }

  /** Updates each row by its id, and commits. */
  @Benchmark
  public void update() throws IOException, ServletException {
    request(() -> posts.setLikes(rows, ++likes));
  }

  private void request(Runnable call) throws IOException, ServletException {
    filters
        .around(
            (request, response) -> {
              for (int i = 0; i < CALLS; i++) {
                call.run();
              }
            })
        .doFilter(new MemoryRequest(), new MemoryResponse(body));
  }

  @Setup
  public void open() {
    pool = Posts.createTable(database.start().url(), rows);
    cache = FragmentCache.builder().build();
    filters = Filters.of(cache);
    posts = new Posts(watched ? SqlWatch.wrap(pool, cache) : pool);
    summary = cache.values("summary", Codec.text(), Duration.ofHours(1)).build(this::summarize);
    checkSummary(0);
  }

  private String summarize(int author) {
    List<Post> all = posts.by(author);
    return all.size() + " posts, " + all.get(all.size() - 1).getLikes() + " likes";
  }

  /** Only a write that is watched may change the cached value. */
  @TearDown
  public void close() {
    try {
      checkSummary(watched ? likes : 0);
      posts.setLikes(rows, ++likes);
      checkSummary(watched ? likes : 0);
    } finally {
      cache.close();
      pool.close();
    }
  }

  private void checkSummary(int expected) {
    String found = summary.get(Posts.AUTHOR);
    checkState((rows + " posts, " + expected + " likes").equals(found), "The value is %s", found);
  }
}
