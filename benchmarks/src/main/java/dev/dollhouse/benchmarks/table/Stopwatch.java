package dev.dollhouse.benchmarks.table;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs measurements through JMH, each once however many rows share it. */
public final class Stopwatch {
  private final Map<Measurement, Double> measured = new HashMap<>();
  private final Effort effort;
  private final Path log;

  /** Creates a stopwatch that replaces the given file with JMH's output. */
  public Stopwatch(Effort effort, Path log) throws IOException {
    this.effort = effort;
    this.log = Files.writeString(log, "");
  }

  /** Takes the results of measurements that JMH cannot make. */
  public void add(Map<Measurement, Double> results) {
    measured.putAll(results);
  }

  /** Returns the time of one operation, or throws if the benchmark's own checks fail. */
  public double micros(Peer side) throws IOException, RunnerException {
    if (side instanceof Peer.Limit limit) {
      return limit.time().toNanos() / 1000.0;
    }
    Measurement measurement = (Measurement) side;
    Double micros = measured.get(measurement);
    if (micros == null) {
      micros = run(measurement);
      measured.put(measurement, micros);
    }
    return micros;
  }

  private double run(Measurement measurement) throws IOException, RunnerException {
    try (PrintStream out = new PrintStream(Files.newOutputStream(log, APPEND), true, UTF_8)) {
      var format = OutputFormatFactory.createFormatInstance(out, VerboseMode.NORMAL);
      Result<?> result = new Runner(options(measurement), format).runSingle().getPrimaryResult();
      return measurement.statistic() == Statistic.PERCENTILE_99
          ? result.getStatistics().getPercentile(99)
          : result.getScore();
    }
  }

  private Options options(Measurement measurement) {
    String name = measurement.benchmark().getName() + "." + measurement.method();
    ChainedOptionsBuilder options =
        new OptionsBuilder()
            .include(Pattern.quote(name) + "$")
            .timeUnit(TimeUnit.MICROSECONDS)
            .threads(measurement.threads())
            .forks(effort.forks)
            .shouldFailOnError(true);
    measurement.parameters().forEach(options::param);
    return switch (measurement.statistic()) {
      case MEAN -> bySecond(options).build();
      case PERCENTILE_99 -> byCall(options).build();
      case FIRST_CALL -> byJvm(options).build();
      case SERVER_CPU, BODY_BYTES ->
          throw new IllegalArgumentException("JMH cannot measure " + measurement);
    };
  }

  private ChainedOptionsBuilder bySecond(ChainedOptionsBuilder options) {
    return options
        .mode(Mode.AverageTime)
        .warmupIterations(effort.warmupSeconds)
        .warmupTime(TimeValue.seconds(1))
        .measurementIterations(effort.measuredSeconds)
        .measurementTime(TimeValue.seconds(1));
  }

  private ChainedOptionsBuilder byCall(ChainedOptionsBuilder options) {
    return options
        .mode(Mode.SingleShotTime)
        .warmupIterations(effort.calls / 10)
        .measurementIterations(effort.calls);
  }

  private ChainedOptionsBuilder byJvm(ChainedOptionsBuilder options) {
    return options
        .mode(Mode.SingleShotTime)
        .forks(3 * effort.forks)
        .warmupIterations(0)
        .measurementIterations(1);
  }
}
