package dev.dollhouse.benchmarks.table;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Measured rows, as aligned text or CSV. */
public final class Table {
  private record Line(String name, String ours, String peer, String ratio, String target) {}

  private final List<Line> lines =
      new ArrayList<>(List.of(new Line("case", "ours", "peer", "ratio", "target")));

  /** Adds a row with the times that were measured for its two sides. */
  public void add(Row row, double ours, double peer) {
    double ratio = ours / peer;
    lines.add(
        new Line(
            row.name(),
            String.format(Locale.ROOT, "%.1f", ours),
            String.format(Locale.ROOT, "%.1f", peer),
            String.format(Locale.ROOT, "%.3f", ratio),
            verdict(row, ratio)));
  }

  /** Returns the table for a terminal. */
  public String text() {
    int width = lines.stream().mapToInt(line -> line.name().length()).max().orElseThrow();
    return lines.stream().map(line -> aligned(line, width)).collect(joining("\n", "", "\n"));
  }

  /** Returns the same five columns as CSV. */
  public String csv() {
    return lines.stream().map(Table::separated).collect(joining("\n", "", "\n"));
  }

  private static String verdict(Row row, double ratio) {
    if (row.target().isEmpty()) {
      return "";
    }
    double target = row.target().getAsDouble();
    return String.format(Locale.ROOT, "<= %.2f %s", target, ratio <= target ? "met" : "MISSED");
  }

  private static String aligned(Line line, int width) {
    String name = line.name() + " ".repeat(width - line.name().length());
    return "%s %9s %9s %7s  %s"
        .formatted(name, line.ours(), line.peer(), line.ratio(), line.target())
        .stripTrailing();
  }

  private static String separated(Line line) {
    String name = line.name();
    if (name.contains(",") || name.contains("\"")) {
      name = '"' + name.replace("\"", "\"\"") + '"';
    }
    return String.join(",", name, line.ours(), line.peer(), line.ratio(), line.target());
  }
}
