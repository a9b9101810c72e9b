package dev.dollhouse.benchmarks.page;

import java.io.IOException;
import java.util.concurrent.TimeUnit;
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
 * Sends requests to a Tomcat in the same JVM, for JMH's profilers. Its times are of round trips,
 * which vary too much to compare, so the rows come from {@link ServerCpu} instead.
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

  @Param("GZIP")
  public Call call;

  @Param(Site.CARDS)
  public int cards;

  private Site site;
  private PageReferee referee;
  private Connection connection;
  private long requests;

  @Benchmark
  public int request() throws IOException {
    requests++;
    return connection.send(call);
  }

  @Setup
  public void open() throws IOException {
    site = new Site(contestant, Site.catalog(cards));
    referee = new PageReferee(site);
    referee.checkReplies();
    connection = site.connect();
  }

  @TearDown
  public void close() throws IOException {
    connection.close();
    site.close();
    referee.checkRenders(call == Call.UNCACHED ? requests : 0);
  }
}
