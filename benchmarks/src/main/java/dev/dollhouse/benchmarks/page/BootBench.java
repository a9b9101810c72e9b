package dev.dollhouse.benchmarks.page;

import static com.google.common.base.Preconditions.checkState;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Measures the server's CPU for the Spring Boot shop's catalogue: uncached, with blocks and whole.
 */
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
    System.out.printf("%-12s%12s%12s%10s%n", "", "CPU, us", "Requests", "Bytes");
    for (Setup setup : SETUPS) {
      try (var shop = new BootShop(args[0], setup.setting());
          Connection connection = shop.connect()) {
        ask(connection, warmUp);
        pages.add(connection.text());
        Duration before = shop.cpuTime();
        long requests = ask(connection, warmUp.dividedBy(4));
        long micros = shop.cpuTime().minus(before).toNanos() / 1000 / requests;
        pages.add(connection.text());
        checkState(pages.size() == 1, "%s gave a different page", setup.name());
        checkState(
            connection.head().contains("Dollhouse; hit") == setup.isPageHit(),
            "%s was answered with\n%s",
            setup.name(),
            connection.head());
        System.out.printf(
            "%-12s%12d%12d%10d%n", setup.name(), micros, requests, connection.text().length());
      }
    }
  }

  /** Asks for the page over and over, and returns how often. */
  @CanIgnoreReturnValue
  private static long ask(Connection connection, Duration period) throws IOException {
    long start = System.nanoTime();
    long requests = 0;
    do {
      connection.send(Call.PLAIN);
      requests++;
    } while (System.nanoTime() - start < period.toNanos());
    return requests;
  }

  private record Setup(String name, String setting, boolean isPageHit) {}
}
