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
 * Draws findings from a block's history. A key may grow with the application's users and models, so
 * the rules look for growth that those do not explain.
 *
 * <p>A <em>part</em> is one thing in a key, such as {@code p.price}. Its <em>source</em> is the
 * variable, input or call that it comes from, such as {@code p}.
 */
final class FindingRules {
  /** How many requests or keys a finding needs. */
  private static final int MIN_EVIDENCE = 8;

  /** How many it needs where the keys could also be ids, met on a first walk through the data. */
  private static final int MIN_EVIDENCE_FOR_NUMBERS = 500;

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

  private final BlockHistory history;
  private final Fixes fixes;
  private final Map<Object, Finding> findings = new LinkedHashMap<>();

  private FindingRules(BlockHistory history) {
    this.history = history;
    this.fixes = new Fixes(history);
  }

  /** Returns the findings, each under a key that stays the same as more evidence comes in. */
  static Map<Object, Finding> findings(BlockHistory history) {
    var rules = new FindingRules(history);
    rules.findings.putAll(history.eventFindings);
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
            && part.newOnKnownUrl >= MIN_EVIDENCE
            && isMost(part.newOnKnownUrl, 0.7))) {
      return true;
    }
    // What differs between a loop's items is the application's data.
    return !part.perItem
        && switch (part.cardinality) {
          case FEW, POPULATION -> false;
          case UNKNOWN ->
              part.newOnKnownPath >= MIN_EVIDENCE_FOR_NUMBERS && isMost(part.newOnKnownPath, 0.9);
          // Text that comes with a new path belongs to the model that the page shows.
          case TEXT -> part.newOnKnownPath >= MIN_EVIDENCE && isMost(part.newOnKnownPath, 0.4);
          // A model's id may look random, and just after an edit its time of change looks like the
          // clock. So only new values for known models count.
          case IDS, RANDOM, TIME ->
              part.newForKnownSubject >= MIN_EVIDENCE && isMost(part.newForKnownSubject, 0.4);
          // A link equals the URL on the one page that it leads to, so one match proves nothing.
          case URL -> part.newForKnownSubject >= 2 && part.latest.cardinality() == Cardinality.URL;
          case SESSION, CLIENT -> true;
        };
  }

  private boolean isMost(int requests, double share) {
    return requests >= share * (double) history.requests;
  }

  private void sameContent() {
    int keys = history.entries.kept().size();
    long outputs = distinct(history.entries.kept(), StoredEntry::content);
    if (keys < MIN_EVIDENCE || outputs * 4 > keys || history.narrowed) {
      return;
    }
    List<String> needless = needlessSources();
    if (2 * history.entries.countWithout(needless) <= keys) {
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
                    history.entries.kept(),
                    entry -> entry.hashOf(part -> part.source().equals(source))));
    List<String> needless = new ArrayList<>();
    // Most values first, so that a product goes and its category stays.
    for (String source :
        candidates.stream().sorted(Comparator.comparing(values::get).reversed()).toList()) {
      needless.add(source);
      if (!history.entries.outputIsDecidedWithout(needless)) {
        needless.remove(source);
      }
    }
    // A source that only changes along with one that stays makes no keys of its own.
    long fewest = history.entries.countWithout(needless);
    for (String source : List.copyOf(needless)) {
      needless.remove(source);
      if (history.entries.countWithout(needless) > fewest) {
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
    PartSample sample = part.latest;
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
      Collection<StoredEntry> entries, Function<StoredEntry, Object> value) {
    return entries.stream().map(value).distinct().count();
  }

  private void keyProduct() {
    Collection<StoredEntry> entries = history.entries.kept();
    List<String> growing = sources(this::isGrowing).limit(MIN_EVIDENCE).toList();
    for (int first = 0; first < growing.size() && entries.size() >= MIN_EVIDENCE; first++) {
      for (String other : growing.subList(first + 1, growing.size())) {
        String one = growing.get(first);
        long ones = distinct(entries, entry -> entry.identityOf(one));
        long others = distinct(entries, entry -> entry.identityOf(other));
        long pairs =
            distinct(entries, entry -> List.of(entry.identityOf(one), entry.identityOf(other)));
        // Sources that go together, as a product and its category do, make no more pairs than the
        // larger one has values.
        if (pairs >= MIN_EVIDENCE && 2 * pairs >= 3 * Math.max(ones, others)) {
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

  /**
   * Tells whether a part has enough values to count in a product. A few texts are likely a choice,
   * such as a currency, and one number for each request is likely a page number.
   */
  private boolean isGrowing(PartHistory part) {
    int values = part.values.count();
    if (part.cardinality != Cardinality.FEW && !part.latest.model().isEmpty()) {
      return values >= 3
          && distinct(history.entries.kept(), entry -> entry.identityOf(part.latest.source())) >= 3;
    }
    return switch (part.cardinality) {
      case FEW -> false;
      case POPULATION -> values >= (part.latest.isUser() ? 2 : 3);
      case UNKNOWN -> part.perItem && values >= MIN_EVIDENCE / 2;
      default -> values >= MIN_EVIDENCE;
    };
  }

  private void neverReused() {
    int stored = Math.max(history.storesOnKnownPath, history.storesOnKnownUrl);
    if (history.hits * 20 <= stored
        && (history.storesOnKnownUrl >= MIN_EVIDENCE || stored >= 2 * MIN_EVIDENCE_FOR_NUMBERS)) {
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
          // JSP looks up every unknown name in the session, and frameworks keep their own
          // attributes there, with dots in the names.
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
   * Compares the quickest lookup with the median render, so that a busy machine cannot cause this
   * finding.
   */
  private void notWorthIt() {
    long lookup = history.lookups.best();
    long render = history.renders.median();
    if (history.lookups.count() >= MIN_EVIDENCE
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
