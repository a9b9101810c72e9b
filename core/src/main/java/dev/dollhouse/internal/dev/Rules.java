package dev.dollhouse.internal.dev;

import com.google.common.collect.Comparators;
import com.google.common.collect.Maps;
import dev.dollhouse.internal.block.Render;
import dev.dollhouse.internal.finding.FindingKind;
import dev.dollhouse.internal.store.Input;
import dev.dollhouse.report.Finding;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Draws findings from a block's history. A key may grow with the application's users and models;
 * the rules look for growth that those do not explain.
 */
final class Rules {
  /** How many requests or keys make a pattern. */
  private static final int ENOUGH = 8;

  /** How many make one of what could also be a first walk through the application's data. */
  private static final int PLENTY = 500;

  /** A lookup that is quicker than this is not worth a finding, and cannot be timed reliably. */
  private static final long SLOW_LOOKUP_NANOS = 250_000;

  private static final Set<String> HARMLESS_GETTERS =
      Set.of(
          "RESPONSE_LOCALE",
          "LINKS",
          "LOCALE",
          "LOCALES",
          "HOST",
          "METHOD",
          "PROTOCOL",
          "DISPATCHER_TYPE",
          "ENCODING",
          "STATUS",
          "HAS_SESSION",
          "ATTRIBUTE_NAMES");

  private final History history;
  private final Fixes fixes;
  private final Map<Object, Finding> findings = new LinkedHashMap<>();

  private Rules(History history) {
    this.history = history;
    this.fixes = new Fixes(history);
  }

  /** Returns the findings by subject. */
  static Map<Object, Finding> findings(History history) {
    var rules = new Rules(history);
    rules.findings.putAll(history.proven);
    history.parts.values().forEach(rules::unboundedKey);
    rules.sameContent();
    if (!history.spec.isPage()) {
      history.parts.values().forEach(rules::undeclaredInput);
      rules.keyProduct();
      rules.neverReused();
      rules.notWorthIt();
    }
    return rules.findings;
  }

  private void add(FindingKind kind, String subject, String evidence, String fix) {
    findings.put(List.of(kind, subject), history.finding(kind, evidence, fix));
  }

  private void unboundedKey(PartHistory part) {
    Cardinality cardinality = part.cardinality;
    if (isEndless(part)) {
      int count = part.values.count();
      add(
          FindingKind.UNBOUNDED_KEY,
          part.name(),
          "`"
              + part.name()
              + "` is "
              + Comparators.max(cardinality, Cardinality.UNKNOWN).description
              + "."
              + (count > 1
                  ? " It has had " + count + " values in " + history.requests + " requests."
                  : ""),
          fixes.unboundedKey(part));
    }
  }

  private boolean isEndless(PartHistory part) {
    if (Cardinality.isEndless(part.latest.input())
        || (part.cardinality != Cardinality.FEW
            && part.restless >= ENOUGH
            && isMost(part.restless, 0.7))) {
      return true;
    }
    // What differs between a loop's items is the application's data.
    return !part.perItem
        && switch (part.cardinality) {
          case FEW, POPULATION -> false;
          case UNKNOWN -> part.onKnownPath >= PLENTY && isMost(part.onKnownPath, 0.9);
          // Text that comes with a new path belongs to the model that the page shows.
          case TEXT -> part.onKnownPath >= ENOUGH && isMost(part.onKnownPath, 0.4);
          // A model's id may be random, and its time of change is the present just after an edit.
          case IDS, RANDOM, TIME -> part.unexplained >= ENOUGH && isMost(part.unexplained, 0.4);
          // A link is the URL too, on the one page that it leads to.
          case URL -> part.unexplained >= 2 && part.latest.cardinality() == Cardinality.URL;
          case SESSION, CLIENT -> true;
        };
  }

  private boolean isMost(int requests, double share) {
    return requests >= share * (double) history.requests;
  }

  private void sameContent() {
    int keys = history.keys.kept().size();
    long outputs = distinct(history.keys.kept(), Keys.Stored::content);
    if (keys < ENOUGH || outputs * 4 > keys || history.narrowed) {
      return;
    }
    List<String> needless = needlessSources();
    if (2 * history.keys.countWithout(needless) <= keys) {
      add(
          FindingKind.SAME_CONTENT,
          "",
          keys
              + " keys hold only "
              + (outputs == 1 ? "one output" : outputs + " different outputs")
              + ". "
              + Fixes.quote(needless)
              + (needless.size() == 1 ? " makes" : " make")
              + " little or no difference.",
          fixes.sameContent(needless));
    }
  }

  /**
   * Returns sources that could all leave the key together, with the rest still deciding the output.
   * Testing each alone is not enough: of two variables that change together, neither seems needed.
   */
  private List<String> needlessSources() {
    List<String> candidates =
        sources(part -> part.cardinality != Cardinality.FEW && part.values.count() > 1)
            .filter(source -> sources(this::isNeededAnyway).noneMatch(source::equals))
            .toList();
    Map<String, Long> values =
        Maps.toMap(
            candidates,
            source ->
                distinct(
                    history.keys.kept(),
                    entry -> entry.hashOf(part -> part.source().equals(source))));
    List<String> needless = new ArrayList<>();
    // Most values first, so that a product goes and its category stays.
    for (String source :
        candidates.stream().sorted(Comparator.comparing(values::get).reversed()).toList()) {
      needless.add(source);
      if (!history.keys.outputIsDecidedWithout(needless)) {
        needless.remove(source);
      }
    }
    // A source that only changes along with one that stays makes no keys of its own.
    long fewest = history.keys.countWithout(needless);
    for (String source : List.copyOf(needless)) {
      needless.remove(source);
      if (history.keys.countWithout(needless) > fewest) {
        needless.add(source);
      }
    }
    return candidates.stream().filter(needless::contains).toList();
  }

  /**
   * Tells whether a part must stay in the key although the outputs so far are equal. Ten users may
   * all have an empty inbox, and ten tenants the same footer, until one of them does not.
   */
  private boolean isNeededAnyway(PartHistory part) {
    Sample sample = part.latest;
    return sample.isThreadLocal()
        || history.isInEveryKey(sample)
        || (sample.role() == Render.Role.DECLARED
            && (!history.spec.ignore().isEmpty()
                || (sample.isPrivate() && !Set.of(sample.source()).containsAll(history.models))));
  }

  /** Returns the variables, inputs and calls that some parts come from. */
  private Stream<String> sources(Predicate<PartHistory> test) {
    return history.parts.values().stream()
        .filter(test)
        .map(part -> part.latest.source())
        .distinct();
  }

  private static long distinct(
      Collection<Keys.Stored> entries, Function<Keys.Stored, Object> value) {
    return entries.stream().map(value).distinct().count();
  }

  private void keyProduct() {
    Collection<Keys.Stored> entries = history.keys.kept();
    List<String> growing = sources(this::isGrowing).limit(ENOUGH).toList();
    for (int first = 0; first < growing.size() && entries.size() >= ENOUGH; first++) {
      for (String other : growing.subList(first + 1, growing.size())) {
        String one = growing.get(first);
        long ones = distinct(entries, entry -> entry.identityOf(one));
        long others = distinct(entries, entry -> entry.identityOf(other));
        long pairs =
            distinct(entries, entry -> List.of(entry.identityOf(one), entry.identityOf(other)));
        // A product and its category make only as many pairs as there are products.
        if (pairs >= ENOUGH && 2 * pairs >= 3 * Math.max(ones, others)) {
          add(
              FindingKind.KEY_PRODUCT,
              "",
              "`"
                  + one
                  + "` ("
                  + ones
                  + " values) and `"
                  + other
                  + "` ("
                  + others
                  + " values) multiply, to "
                  + pairs
                  + " keys so far.",
              Fixes.KEY_PRODUCT);
          return;
        }
      }
    }
  }

  /** A few texts are likely a choice, such as a currency, and a lone number is likely a page. */
  private boolean isGrowing(PartHistory part) {
    int values = part.values.count();
    if (part.cardinality != Cardinality.FEW && !part.latest.model().isEmpty()) {
      return values >= 3
          && distinct(history.keys.kept(), entry -> entry.identityOf(part.latest.source())) >= 3;
    }
    return switch (part.cardinality) {
      case FEW -> false;
      case POPULATION -> values >= (part.latest.isUser() ? 2 : 3);
      case UNKNOWN -> part.perItem && values >= ENOUGH / 2;
      default -> values >= ENOUGH;
    };
  }

  private void neverReused() {
    int stored = Math.max(history.storing, history.storingAgain);
    if (history.hits * 20 <= stored && (history.storingAgain >= ENOUGH || stored >= 2 * PLENTY)) {
      add(
          FindingKind.NEVER_REUSED,
          "",
          "Its entries are stored and not read again: "
              + history.misses
              + " misses and "
              + history.hits
              + " hits. The last miss: "
              + history.lastReason
              + '.',
          Fixes.NEVER_REUSED);
    }
  }

  private void undeclaredInput(PartHistory part) {
    Input input = part.latest.input();
    if (input == null || !part.wasOutsideKey || history.spec.vary().contains(input)) {
      return;
    }
    String name = input.name();
    List<Input> covers =
        switch (input.kind()) {
          case USER, PRINCIPAL -> List.of(Input.USER, Input.SESSION);
          case ROLE, ROLES -> List.of(Input.ROLES, Input.USER, Input.SESSION);
          case PARAMETER -> List.of(input, Input.URL);
          case COOKIE -> List.of(input);
          // The locale is always in the key, and this is where formatting tags find it.
          case HEADER -> name.equals("accept-language") ? List.of() : List.of(input);
          // JSP looks in the session for any name that it finds nowhere else, and frameworks for
          // their own.
          case SESSION_ATTRIBUTE ->
              part.wasPresent && !name.contains(".")
                  ? List.of(input, Input.USER, Input.SESSION)
                  : List.of();
          case REQUEST ->
              HARMLESS_GETTERS.contains(name)
                  ? List.of()
                  : part.cardinality == Cardinality.URL
                      ? List.of(Input.URL, Input.PATH)
                      : List.of(Input.SESSION, Input.USER);
          default -> List.of();
        };
    if (!covers.isEmpty() && Collections.disjoint(covers, history.spec.vary())) {
      add(
          FindingKind.UNDECLARED_INPUT,
          covers.get(0).label(),
          "The block reads `"
              + part.name()
              + "` without declaring it, so each of its values has an entry.",
          fixes.undeclaredInput(input, covers.get(0)));
    }
  }

  /**
   * Compares the best lookup with the usual render, so that a busy machine hides this rather than
   * raises it.
   */
  private void notWorthIt() {
    long lookup = history.lookups.best();
    long render = history.renders.median();
    if (history.lookups.count() >= ENOUGH
        && history.renders.count() >= 3
        && lookup >= SLOW_LOOKUP_NANOS
        && 2 * lookup >= render) {
      add(
          FindingKind.NOT_WORTH_IT,
          "",
          String.format(
              Locale.ROOT,
              "A lookup takes %.1f µs, and a render %.1f µs.",
              (double) lookup / 1e3,
              (double) render / 1e3),
          Fixes.NOT_WORTH_IT);
    }
  }
}
