package dev.dollhouse.benchmarks.lazy;

import static com.google.common.base.Preconditions.checkState;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import com.zaxxer.hikari.HikariDataSource;
import dev.dollhouse.FragmentCache;
import dev.dollhouse.benchmarks.contest.Filters;
import dev.dollhouse.benchmarks.servlet.BodyBuffer;
import dev.dollhouse.benchmarks.servlet.Container;
import dev.dollhouse.benchmarks.servlet.MemoryRequest;
import dev.dollhouse.benchmarks.servlet.MemoryResponse;
import dev.dollhouse.benchmarks.sql.Post;
import dev.dollhouse.benchmarks.sql.Posts;
import dev.dollhouse.benchmarks.store.Backend;
import dev.dollhouse.sql.SqlWatch;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import javax.sql.DataSource;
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
 * Times one request for a list of posts from H2. Afterwards the page must show the table, and the
 * query must have run once if it is cached, or else for each request.
 */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(
    value = 1,
    jvmArgsPrepend = {"-Xms1g", "-Xmx1g"})
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init") // JMH calls the methods that fill the fields.
public class LazyBenchmark {
  /** Static, so that a loader captures only what an application's would. */
  private static final AtomicLong queries = new AtomicLong();

  @Param("IN_BLOCK")
  public LazyContestant contestant;

  @Param("false")
  public boolean jsp;

  @Param("10")
  public int rows;

  private final BodyBuffer body = new BodyBuffer();
  private HikariDataSource pool;
  private View view;
  private FilterChain application;
  private long requests;

  @Benchmark
  public BodyBuffer request() throws IOException, ServletException {
    requests++;
    application.doFilter(
        new MemoryRequest(view.context(), Container.PAGE), new MemoryResponse(body));
    return body;
  }

  @Setup
  public void open() {
    queries.set(0);
    pool = Posts.createTable(Backend.H2.start().url(), rows);
    view = jsp ? View.inJsp(contestant) : View.inThymeleaf(contestant);
    FragmentCache cache = view.cache();
    IntFunction<Object> controller = cache == null ? plain(pool) : lazy(cache, pool);
    application =
        (cache == null ? Filters.NONE : Filters.of(cache))
            .around(
                (request, response) -> {
                  request.setAttribute("posts", controller.apply(Posts.AUTHOR));
                  view.page().doFilter(request, response);
                });
  }

  private static IntFunction<Object> lazy(FragmentCache cache, DataSource source) {
    var posts = new Posts(SqlWatch.wrap(source, cache));
    return author -> cache.lazy(() -> query(posts, author));
  }

  private IntFunction<Object> plain(DataSource source) {
    var posts = new Posts(source);
    if (contestant == LazyContestant.CONTROLLER) {
      return author -> query(posts, author);
    }
    LoadingCache<Integer, String> lists =
        Caffeine.newBuilder()
            .expireAfterWrite(Duration.ofDays(1))
            .build(author -> html(query(posts, author)));
    return lists::get;
  }

  private static List<Post> query(Posts posts, int author) {
    queries.incrementAndGet();
    return posts.by(author);
  }

  private static String html(List<Post> posts) {
    return posts.stream()
        .map(post -> "<li>" + post.getTitle() + ": " + post.getLikes() + "</li>")
        .collect(Collectors.joining("", "<ul>", "</ul>"));
  }

  @TearDown
  public void close() {
    String expected = html(new Posts(pool).by(Posts.AUTHOR));
    view.stop().run();
    pool.close();
    checkState(body.text().equals(expected), "The page does not show the table: %s", body.text());
    boolean cached = contestant == LazyContestant.IN_BLOCK || contestant == LazyContestant.BY_HAND;
    checkState(
        queries.get() == (cached ? 1 : requests), "%s requests ran %s queries", requests, queries);
  }
}
