package dev.dollhouse.benchmarks.report;

import static com.google.common.base.Preconditions.checkState;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.dollhouse.FragmentCache;
import dev.dollhouse.report.BlockReport;
import dev.dollhouse.report.Report;
import dev.dollhouse.thymeleaf.CacheDialect;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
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
import org.thymeleaf.context.Context;
import org.thymeleaf.spring6.SpringTemplateEngine;
import org.thymeleaf.templateresolver.StringTemplateResolver;

/** Times {@code cache.report()} and its page. Both must have each block. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(1)
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init") // JMH calls the methods that fill the fields.
public class ReportBenchmark {
  private static final int KEYS = 20;

  @Param("10")
  public int blocks;

  @Param("prod")
  public String mode;

  private final SpringTemplateEngine engine = new SpringTemplateEngine();
  private FragmentCache cache;
  private @Nullable PageBrowser browser;

  @Benchmark
  public Report report() {
    return cache.report();
  }

  /** Times the report's page, which exists only in dev mode. */
  @Benchmark
  public ByteArrayOutputStream page() throws IOException {
    return requireNonNull(browser).get();
  }

  /** Gives each block one miss and one hit for each of its keys. */
  @Setup
  public void open() {
    cache = FragmentCache.builder().mode(mode).build();
    browser = mode.equals("dev") ? new PageBrowser(cache) : null;
    var templates = new StringTemplateResolver();
    templates.setCacheable(true);
    engine.setTemplateResolver(templates);
    engine.addDialect(new CacheDialect(cache));
    for (int block = 0; block < blocks; block++) {
      String template = "<p cache:ttl=\"1d\" cache:name=\"card-" + block + "\">[[${id}]]</p>";
      for (int i = 0; i < 2 * KEYS; i++) {
        engine.process(template, new Context(Locale.US, Map.of("id", i / 2)));
      }
    }
  }

  @TearDown
  public void close() throws IOException {
    List<BlockReport> found = report().blocks();
    String html = browser == null ? null : page().toString(UTF_8);
    cache.close();
    checkState(
        html == null || found.stream().allMatch(block -> html.contains(block.name())),
        "The page lacks a block");
    checkState(
        found.size() == blocks
            && found.stream().allMatch(block -> block.hits() == KEYS && block.misses() == KEYS),
        "The report has other counts: %s",
        found);
  }
}
