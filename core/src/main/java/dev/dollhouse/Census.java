package dev.dollhouse;

import static java.util.Comparator.comparingDouble;

import dev.dollhouse.internal.store.Measure;
import dev.dollhouse.internal.store.Measure.Kind;
import dev.dollhouse.internal.store.Stratum;
import dev.dollhouse.report.StoreAudit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Adds a sample up into a bounded number of groups. */
final class Census {
  private static final int MAX_BLOCKS = 500;
  private static final int MAX_OTHERS = 50;
  private static final Comparator<Tally> LARGEST_FIRST =
      comparingDouble((Tally tally) -> -tally.bytes).thenComparing(tally -> tally.name.text);

  private Census() {}

  private record Name(String text, boolean ours) {}

  private record Tally(Name name, double count, double bytes, double expiring) {
    Tally plus(Tally other) {
      return new Tally(name, count + other.count, bytes + other.bytes, expiring + other.expiring);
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

  static StoreAudit of(List<Stratum> strata) {
    List<Measure> sample = strata.stream().flatMap(stratum -> stratum.sample().stream()).toList();
    Map<String, String> shapes =
        KeyShapes.of(sample.stream().filter(key -> key.kind() == Kind.FOREIGN).toList());
    Map<Name, Tally> tallies = new HashMap<>();
    for (Stratum stratum : strata) {
      double scale = (double) stratum.keys() / stratum.sample().size();
      for (Measure key : stratum.sample()) {
        var name =
            new Name(
                key.kind() == Kind.FOREIGN ? shapes.getOrDefault(key.name(), "*") : key.name(),
                key.kind() == Kind.BLOCK);
        var one = new Tally(name, scale, scale * key.bytes(), key.expires() ? scale : 0);
        tallies.merge(name, one, Tally::plus);
      }
    }
    double bytes = tallies.values().stream().mapToDouble(Tally::bytes).sum();
    return new StoreAudit(
        strata.stream().mapToLong(Stratum::keys).sum(),
        sample.size(),
        bounded(tallies.values().stream().sorted(LARGEST_FIRST).toList()).stream()
            .sorted(LARGEST_FIRST)
            .map(tally -> tally.among(bytes))
            .toList());
  }

  private static List<Tally> bounded(List<Tally> largestFirst) {
    List<Tally> kept = new ArrayList<>();
    var rest = new Tally(new Name("(smaller groups)", false), 0, 0, 0);
    int blocks = 0;
    int others = 0;
    for (Tally tally : largestFirst) {
      if (tally.name.ours ? ++blocks <= MAX_BLOCKS : ++others <= MAX_OTHERS) {
        kept.add(tally);
      } else {
        rest = rest.plus(tally);
      }
    }
    if (rest.count > 0) {
      kept.add(rest);
    }
    return kept;
  }
}
