package dev.dollhouse.benchmarks.page;

import static com.google.common.base.Preconditions.checkState;

import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;

/** Times the Spring Boot shop's catalogue over HTTP: uncached, with blocks and as a whole page. */
public final class BootBench {
  private static final int DEFAULT_WARM_UP_SECONDS = 60;
  private static final List<Setup> SETUPS =
      List.of(
          new Setup("Uncached", "dollhouse.enabled=false", false),
          new Setup("Blocks", "dollhouse.pages=", false),
          new Setup("Page cache", "dollhouse.pages=/catalog 1h", true));

  private BootBench() {}

  /** Takes the shop's jar, and optionally the seconds of warm-up. A quarter as many are timed. */
  public static void main(String[] args) throws IOException, InterruptedException {
    if (args.length == 0 || args.length > 2 || (args.length == 2 && !args[1].matches("\\d{1,4}"))) {
      System.err.println("Usage: scripts/bench [--no-build] --boot [SECONDS-OF-WARM-UP]");
      System.exit(2);
    }
    Duration warmUp =
        Duration.ofSeconds(args.length == 2 ? Integer.parseInt(args[1]) : DEFAULT_WARM_UP_SECONDS);
    Set<String> pages = new HashSet<>();
    System.out.printf("%-12s%12s%12s%12s%10s%n", "", "Median, us", "90%, us", "Requests", "Bytes");
    for (Setup setup : SETUPS) {
      try (var shop = new BootShop(args[0], setup.setting());
          Connection connection = shop.connect()) {
        time(connection, warmUp);
        pages.add(connection.text());
        long[] micros = time(connection, warmUp.dividedBy(4));
        pages.add(connection.text());
        checkState(pages.size() == 1, "%s gave a different page", setup.name());
        checkState(
            connection.head().contains("Dollhouse; hit") == setup.isPageHit(),
            "%s was answered with\n%s",
            setup.name(),
            connection.head());
        System.out.printf(
            "%-12s%12d%12d%12d%10d%n",
            setup.name(),
            micros[micros.length / 2],
            micros[micros.length * 9 / 10],
            micros.length,
            connection.text().length());
      }
    }
  }

  /** Returns the microseconds of each request, in rising order. */
  private static long[] time(Connection connection, Duration period) throws IOException {
    LongStream.Builder micros = LongStream.builder();
    long start = System.nanoTime();
    long now = start;
    do {
      long before = now;
      connection.send(Call.PLAIN);
      now = System.nanoTime();
      micros.add((now - before) / 1000);
    } while (now - start < period.toNanos());
    return micros.build().sorted().toArray();
  }

  private record Setup(String name, String setting, boolean isPageHit) {}
}
