package dev.dollhouse.benchmarks;

import dev.dollhouse.benchmarks.jsp.JspRows;
import dev.dollhouse.benchmarks.lazy.LazyRows;
import dev.dollhouse.benchmarks.page.PageRows;
import dev.dollhouse.benchmarks.page.ServerCpu;
import dev.dollhouse.benchmarks.purge.PurgeRows;
import dev.dollhouse.benchmarks.report.ReportRows;
import dev.dollhouse.benchmarks.sql.SqlRows;
import dev.dollhouse.benchmarks.startup.StartupRows;
import dev.dollhouse.benchmarks.store.StoreRows;
import dev.dollhouse.benchmarks.table.Effort;
import dev.dollhouse.benchmarks.table.Row;
import dev.dollhouse.benchmarks.table.Stopwatch;
import dev.dollhouse.benchmarks.table.Table;
import dev.dollhouse.benchmarks.thymeleaf.FeatureRows;
import dev.dollhouse.benchmarks.thymeleaf.ThymeleafRows;
import dev.dollhouse.benchmarks.value.ValueRows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.openjdk.jmh.runner.RunnerException;

/** Measures the chosen rows, prints them as a table and writes them as CSV. */
public final class Bench {
  private static final Path OUTPUT = Path.of("benchmarks", "target");

  private Bench() {}

  /** Takes {@code --quick} and a part of a row's name, both optional. */
  public static void main(String[] args) throws IOException, RunnerException {
    List<String> words = new ArrayList<>(List.of(args));
    Effort effort = words.remove("--quick") ? Effort.QUICK : Effort.FULL;
    String filter = words.isEmpty() ? "" : words.get(0);
    if (words.size() > 1 || filter.startsWith("-")) {
      exit(
          "Usage: scripts/bench [--no-build] ([--quick] [TEXT] | --boot [SECONDS] | --blog [ROUNDS] | --jmh JMH-ARGUMENTS)");
    }
    List<Row> all = rows(effort == Effort.FULL || !filter.isEmpty());
    List<Row> chosen = all.stream().filter(row -> contains(row.name(), filter)).toList();
    if (chosen.isEmpty()) {
      List<String> names = all.stream().map(Row::name).toList();
      exit("No row's name contains \"" + filter + "\". The rows:\n" + String.join("\n", names));
    }
    run(chosen, effort);
  }

  /** Without {@code all}, returns only the main targets and their peers, to fit in ten minutes. */
  private static List<Row> rows(boolean all) {
    List<Row> rows = new ArrayList<>();
    rows.addAll(ThymeleafRows.main());
    rows.addAll(JspRows.main());
    rows.addAll(PageRows.onDefaultWorkload());
    rows.addAll(StoreRows.onRedis());
    rows.add(PurgeRows.inMemory());
    if (all) {
      rows.addAll(StoreRows.onMemcached());
      rows.addAll(StoreRows.onDatabases());
      rows.addAll(PurgeRows.onServers());
      rows.addAll(PageRows.forCdn());
      rows.addAll(ValueRows.all());
      rows.addAll(SqlRows.all());
      rows.addAll(LazyRows.all());
      rows.addAll(StoreRows.onLeases());
      rows.addAll(ReportRows.all());
      rows.addAll(FeatureRows.all());
      rows.addAll(StartupRows.all());
      rows.addAll(ThymeleafRows.others());
      rows.addAll(JspRows.others());
      rows.addAll(PageRows.onOtherWorkloads());
      rows.addAll(StoreRows.onOtherWorkloads());
    }
    return rows;
  }

  private static void run(List<Row> rows, Effort effort) throws IOException, RunnerException {
    Files.createDirectories(OUTPUT);
    Stopwatch stopwatch = new Stopwatch(effort, OUTPUT.resolve("jmh.log"));
    stopwatch.add(ServerCpu.measure(rows, effort, OUTPUT.resolve("jmh.log")));
    Table table = new Table();
    for (int i = 0; i < rows.size(); i++) {
      Row row = rows.get(i);
      System.err.printf("[%d/%d] %s%n", i + 1, rows.size(), row.name());
      table.add(row, stopwatch.micros(row.ours()), stopwatch.micros(row.peer()));
      // Written after every row, so that a run that is stopped keeps what it measured.
      Files.writeString(OUTPUT.resolve("results.csv"), table.csv());
    }
    System.out.printf(
        "%nMicroseconds a page, a call, a start or 100 values, or bytes where a row says so.%nThe ratio is ours / peer: lower is better.%n%n");
    System.out.print(table.text());
  }

  private static boolean contains(String name, String part) {
    return name.toLowerCase(Locale.ROOT).contains(part.toLowerCase(Locale.ROOT));
  }

  private static void exit(String message) {
    System.err.println(message);
    System.exit(2);
  }
}
