package dev.dollhouse.benchmarks.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * A {@link Site} in a JVM of its own, which tells how much CPU it has used. The two processes talk
 * in lines of one number each, and the site ends when its input does.
 */
final class SiteProcess implements AutoCloseable {
  /**
   * With one connection, the cost of a request doubles or halves with whether the system happens to
   * run the client on the server's core. With several, each request passes through Tomcat's poller
   * and thread pool, as one from a network does.
   */
  static final int CONNECTIONS = 8;

  private final Process process;
  private final Path log;
  private final List<Connection> connections = new ArrayList<>();

  /**
   * What a site has used since it started.
   *
   * @param cpuNanos the CPU time of all Java threads, and the collector's pauses
   * @param compilerMillis the time of the JIT compilers, which is not part of that
   */
  record Usage(long cpuNanos, long compilerMillis) {}

  /** Returns without waiting for the site to start. */
  SiteProcess(PageContestant contestant, int cards, Path log) throws IOException {
    this.log = log;
    process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xms512m",
                "-Xmx512m",
                // Otherwise a short run would pay for first touching each page of the heap.
                "-XX:+AlwaysPreTouch",
                "-cp",
                System.getProperty("java.class.path"),
                SiteProcess.class.getName(),
                contestant.name(),
                Integer.toString(cards))
            .redirectError(ProcessBuilder.Redirect.appendTo(log.toFile()))
            .start();
  }

  /** Waits until the site has started and its replies have been checked. */
  private void connect() throws IOException {
    if (connections.isEmpty()) {
      var address = new InetSocketAddress(InetAddress.getLoopbackAddress(), (int) read());
      for (int i = 0; i < CONNECTIONS; i++) {
        connections.add(new Connection(address));
      }
    }
  }

  /** Makes a request on each connection at once, and returns the size of all the bodies. */
  long sendOnEach(Call call) throws IOException {
    connect();
    for (Connection connection : connections) {
      connection.request(call);
    }
    long bytes = 0;
    for (Connection connection : connections) {
      bytes += connection.receive(call);
    }
    return bytes;
  }

  /** Throws unless the site has rendered this many pages since the last call. */
  Usage usage(long renders) throws IOException {
    connect();
    process.outputWriter().append(renders + "\n").flush();
    return new Usage(read(), read());
  }

  private long read() throws IOException {
    String line = process.inputReader().readLine();
    if (line == null) {
      throw new IOException("The site has failed. See " + log);
    }
    return Long.parseLong(line);
  }

  @Override
  public void close() throws IOException {
    for (Connection connection : connections) {
      connection.close();
    }
    process.outputWriter().close();
    process.onExit().completeOnTimeout(process, 10, TimeUnit.SECONDS).join().destroyForcibly();
  }

  /** Takes a contestant and a number of cards. */
  public static void main(String[] args) throws IOException {
    var input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    try (var site =
        new Site(PageContestant.valueOf(args[0]), Site.catalog(Integer.parseInt(args[1])))) {
      var referee = new PageReferee(site);
      referee.checkReplies();
      System.out.println(site.port());
      for (String line = input.readLine(); line != null; line = input.readLine()) {
        referee.checkRenders(Long.parseLong(line));
        System.out.println(cpuNanosOfOtherThreads());
        System.out.println(ManagementFactory.getCompilationMXBean().getTotalCompilationTime());
      }
    }
  }

  /** The JVM lists neither its compilers' threads nor its collector's. */
  private static long cpuNanosOfOtherThreads() {
    ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    long own = Thread.currentThread().getId();
    long pauses =
        ManagementFactory.getGarbageCollectorMXBeans().stream()
            .mapToLong(GarbageCollectorMXBean::getCollectionTime)
            .sum();
    return TimeUnit.MILLISECONDS.toNanos(pauses)
        + Arrays.stream(threads.getAllThreadIds())
            .filter(id -> id != own)
            .map(threads::getThreadCpuTime)
            .filter(nanos -> nanos > 0)
            .sum();
  }
}
