package dev.dollhouse.benchmarks.page;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import dev.dollhouse.benchmarks.table.Effort;
import dev.dollhouse.benchmarks.table.Measurement;
import dev.dollhouse.benchmarks.table.Row;
import dev.dollhouse.benchmarks.table.Statistic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Measures rows over HTTP by the CPU that the server uses for each request.
 *
 * <p>Each contestant has a JVM of its own, and the client is in none of them. All measurements on
 * one size of page take short turns, so that whatever else slows the machine slows both sides of a
 * row. They warm up until the compilers are nearly idle, which a fixed few seconds do not achieve.
 */
public final class ServerCpu implements AutoCloseable {
  private static final Duration TURN = Duration.ofMillis(40);
  private static final Duration WARM_UP_STEP = Duration.ofSeconds(4);

  /** The share of the time that the compilers of a warm run may still take. */
  private static final double IDLE_COMPILERS = 0.04;

  private final Map<PageContestant, SiteProcess> sites = new EnumMap<>(PageContestant.class);
  private final Map<Series, Totals> totals = new LinkedHashMap<>();

  private record Series(PageContestant contestant, Call call) {
    static Series of(Measurement run) {
      return new Series(
          PageContestant.valueOf(requireNonNull(run.parameters().get("contestant"))),
          Call.valueOf(requireNonNull(run.parameters().get("call"))));
    }
  }

  private static final class Totals {
    long requests;
    long cpuNanos;
    long bodyBytes;
  }

  private ServerCpu() {}

  /** Returns the results for those sides of the rows that are over HTTP. */
  public static Map<Measurement, Double> measure(List<Row> rows, Effort effort, Path log)
      throws IOException {
    Map<Integer, List<Measurement>> byCards =
        rows.stream()
            .flatMap(row -> Stream.of(row.ours(), row.peer()))
            .filter(side -> side instanceof Measurement run && run.statistic().isOfServer())
            .map(Measurement.class::cast)
            .collect(
                groupingBy(
                    run -> Integer.valueOf(run.parameters().getOrDefault("cards", Site.CARDS))));
    Map<Measurement, Double> results = new HashMap<>();
    for (Map.Entry<Integer, List<Measurement>> group : byCards.entrySet()) {
      System.err.printf("Pages of %d cards over HTTP%n", group.getKey());
      try (var run = new ServerCpu()) {
        run.start(group.getValue(), group.getKey(), log);
        run.warmUpAndMeasure(effort, log);
        group.getValue().forEach(side -> results.put(side, run.resultOf(side)));
      }
    }
    return results;
  }

  private void start(Collection<Measurement> sides, int cards, Path log) throws IOException {
    for (Measurement side : sides) {
      Series series = Series.of(side);
      totals.put(series, new Totals());
      if (!sites.containsKey(series.contestant)) {
        sites.put(series.contestant, new SiteProcess(series.contestant, cards, log));
      }
    }
  }

  private void warmUpAndMeasure(Effort effort, Path log) throws IOException {
    Duration warmUp = Duration.ZERO;
    do {
      warmUp = warmUp.plus(WARM_UP_STEP);
    } while (takeTurns(WARM_UP_STEP) > IDLE_COMPILERS
        && warmUp.toSeconds() < effort.maxServerWarmupSeconds);
    totals.replaceAll((series, old) -> new Totals());
    double compiling = takeTurns(Duration.ofSeconds(totals.size() * (long) effort.measuredSeconds));
    Files.writeString(
        log,
        "%s over HTTP: %d s of warm-up, and the compilers then ran for %.0f%% of the time%n"
            .formatted(sites.keySet(), warmUp.toSeconds(), 100 * compiling),
        CREATE,
        APPEND);
  }

  /** Returns the share of the time that the compilers ran. */
  private double takeTurns(Duration period) throws IOException {
    long compiled = compilerMillis();
    long start = System.nanoTime();
    while (System.nanoTime() - start < period.toNanos()) {
      for (Map.Entry<Series, Totals> each : totals.entrySet()) {
        takeTurn(each.getKey(), each.getValue());
      }
    }
    return (compilerMillis() - compiled) * 1e6 / (double) (System.nanoTime() - start);
  }

  private long compilerMillis() throws IOException {
    long millis = 0;
    for (SiteProcess site : sites.values()) {
      millis += site.usage(0).compilerMillis();
    }
    return millis;
  }

  private void takeTurn(Series series, Totals sum) throws IOException {
    SiteProcess site = requireNonNull(sites.get(series.contestant));
    long before = site.usage(0).cpuNanos();
    long start = System.nanoTime();
    int requests = 0;
    do {
      sum.bodyBytes += site.sendOnEach(series.call);
      requests += SiteProcess.CONNECTIONS;
    } while (System.nanoTime() - start < TURN.toNanos());
    long used = site.usage(series.call == Call.UNCACHED ? requests : 0).cpuNanos() - before;
    sum.requests += requests;
    sum.cpuNanos += used;
  }

  private double resultOf(Measurement side) {
    Totals sum = requireNonNull(totals.get(Series.of(side)));
    return (side.statistic() == Statistic.BODY_BYTES ? (double) sum.bodyBytes : sum.cpuNanos / 1e3)
        / sum.requests;
  }

  @Override
  public void close() throws IOException {
    for (SiteProcess site : sites.values()) {
      site.close();
    }
  }
}
