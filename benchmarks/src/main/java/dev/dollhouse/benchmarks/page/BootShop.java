package dev.dollhouse.benchmarks.page;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The Spring Boot shop's jar, running in a process of its own on a free port. */
final class BootShop implements AutoCloseable {
  private static final Path LOG = Path.of("benchmarks", "target", "boot.log");
  private static final Duration PATIENCE = Duration.ofMinutes(2);
  private static final Pattern READY =
      Pattern.compile("started on port (\\d+).*ACCEPTING_TRAFFIC", Pattern.DOTALL);

  private final Process process;

  BootShop(String jar, String setting) throws IOException {
    process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xms1g",
                "-Xmx1g",
                "-jar",
                jar,
                "--server.port=0",
                "--server.tomcat.max-keep-alive-requests=-1",
                // Says when the database has been filled, which is after the port opens.
                "--logging.level.org.springframework.boot.availability=debug",
                "--" + setting)
            .redirectErrorStream(true)
            .redirectOutput(LOG.toFile())
            .start();
  }

  /** Waits until the shop is ready. */
  Connection connect() throws IOException, InterruptedException {
    long start = System.nanoTime();
    while (process.isAlive() && System.nanoTime() - start < PATIENCE.toNanos()) {
      Matcher ready = READY.matcher(Files.readString(LOG));
      if (ready.find()) {
        int port = Integer.parseInt(ready.group(1));
        return new Connection(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
      }
      Thread.sleep(100);
    }
    throw new IOException("The shop did not start. See " + LOG);
  }

  /** Returns the CPU time of the whole process so far. */
  Duration cpuTime() {
    return process.info().totalCpuDuration().orElseThrow();
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
