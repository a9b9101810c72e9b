package dev.dollhouse.benchmarks.page;

import dev.dollhouse.benchmarks.contest.Workload;
import java.io.IOException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Times one round trip to a Tomcat in the same JVM, with a connection for each thread. Replies are
 * checked before the run, and the number of pages that were rendered during it afterwards.
 */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 10, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(
    value = 1,
    jvmArgsPrepend = {"-Xms1g", "-Xmx1g"})
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init") // JMH fills the fields, or calls the methods that do.
public class PageBenchmark {
  @Param("DOLLHOUSE")
  public PageContestant contestant;

  private final LongAdder uncachedPages = new LongAdder();
  private Site site;
  private PageReferee referee;

  /** A hit for a client that does not accept gzip. */
  @Benchmark
  public int plain(Client client) throws IOException {
    return client.send(site, Call.PLAIN);
  }

  /** A hit for a client that accepts gzip. */
  @Benchmark
  public int gzip(Client client) throws IOException {
    return client.send(site, Call.GZIP);
  }

  /** A hit, plain and compressed in turn. */
  @Benchmark
  public int mixed(Client client) throws IOException {
    client.compressed = !client.compressed;
    return client.send(site, client.compressed ? Call.GZIP : Call.PLAIN);
  }

  /** The catalogue page, rendered in full. */
  @Benchmark
  public int uncached(Client client) throws IOException {
    uncachedPages.increment();
    return client.send(site, Call.UNCACHED);
  }

  /** A servlet that writes two bytes, beside which the cost of a filter shows most. */
  @Benchmark
  public int tiny(Client client) throws IOException {
    return client.send(site, Call.TINY);
  }

  @Setup
  public void open(Workload workload) throws IOException {
    site = new Site(contestant, workload.pageCatalog());
    referee = new PageReferee(site);
    referee.checkReplies();
  }

  @TearDown
  public void close() {
    site.close();
    referee.checkRenders(uncachedPages.sum());
  }

  /** What one thread keeps from request to request. */
  @State(Scope.Thread)
  public static class Client {
    private @Nullable Connection connection;
    private boolean compressed;

    @TearDown
    public void close() throws IOException {
      if (connection != null) {
        connection.close();
      }
    }

    private int send(Site site, Call call) throws IOException {
      if (connection == null) {
        connection = site.connect();
      }
      return connection.send(call);
    }
  }
}
