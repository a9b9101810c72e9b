package dev.dollhouse;

import static java.util.Comparator.comparingDouble;

import dev.dollhouse.internal.store.Measure;
import dev.dollhouse.internal.store.Measure.Kind;
import dev.dollhouse.internal.store.ShardSample;
import dev.dollhouse.report.StoreAudit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Groups the sampled keys of a store by block or by key prefix, and scales the sums up to the whole
 * store. The smallest groups are merged into one, so that the list stays short.
 */
final class AuditSummary {
  private static final int MAX_BLOCKS = 500;
  private static final int MAX_OTHERS = 50;
  private static final Comparator<Totals> LARGEST_FIRST =
      comparingDouble((Totals stats) -> -stats.bytes).thenComparing(stats -> stats.name.text);

  private AuditSummary() {}

  private record Name(String text, boolean ours) {}

  private record Totals(Name name, double count, double bytes, double expiring) {
    Totals plus(Totals other) {
      return new Totals(name, count + other.count, bytes + other.bytes, expiring + other.expiring);
    }

    StoreAudit.Group among(double allBytes) {
      return new StoreAudit.Group(
          name.text,
          name.ours,
          Math.round(count),
          Math.round(bytes),
          allBytes == 0 ? 0 : bytes / allBytes,
          expiring / count);
    }
  }

  static StoreAudit of(List<ShardSample> samples) {
    List<Measure> sample =
        samples.stream().flatMap(shardSample -> shardSample.sample().stream()).toList();
    Map<String, String> shapes =
        KeyShapes.of(sample.stream().filter(key -> key.kind() == Kind.FOREIGN).toList());
    Map<Name, Totals> tallies = new HashMap<>();
    for (ShardSample shardSample : samples) {
      double scale = (double) shardSample.keys() / shardSample.sample().size();
      for (Measure key : shardSample.sample()) {
        var name =
            new Name(
                key.kind() == Kind.FOREIGN ? shapes.getOrDefault(key.name(), "*") : key.name(),
                key.kind() == Kind.BLOCK);
        var one = new Totals(name, scale, scale * key.bytes(), key.expires() ? scale : 0);
        tallies.merge(name, one, Totals::plus);
      }
    }
    double bytes = tallies.values().stream().mapToDouble(Totals::bytes).sum();
    return new StoreAudit(
        samples.stream().mapToLong(ShardSample::keys).sum(),
        sample.size(),
        bounded(tallies.values().stream().sorted(LARGEST_FIRST).toList()).stream()
            .sorted(LARGEST_FIRST)
            .map(stats -> stats.among(bytes))
            .toList());
  }

  private static List<Totals> bounded(List<Totals> largestFirst) {
    List<Totals> kept = new ArrayList<>();
    var rest = new Totals(new Name("(smaller groups)", false), 0, 0, 0);
    int blocks = 0;
    int others = 0;
    for (Totals stats : largestFirst) {
      if (stats.name.ours ? ++blocks <= MAX_BLOCKS : ++others <= MAX_OTHERS) {
        kept.add(stats);
      } else {
        rest = rest.plus(stats);
      }
    }
    if (rest.count > 0) {
      kept.add(rest);
    }
    return kept;
  }
}
