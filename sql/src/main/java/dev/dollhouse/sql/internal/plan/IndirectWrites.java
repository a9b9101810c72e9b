package dev.dollhouse.sql.internal.plan;

import static java.util.Objects.requireNonNull;

import dev.dollhouse.sql.internal.plan.WritePlan.Cause;
import dev.dollhouse.sql.internal.plan.WritePlan.Kind;
import dev.dollhouse.sql.internal.schema.Catalog;
import dev.dollhouse.sql.internal.schema.Code;
import dev.dollhouse.sql.internal.schema.Column;
import dev.dollhouse.sql.internal.schema.Table;
import dev.dollhouse.sql.internal.text.Token;
import java.sql.DatabaseMetaData;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Adds the changes that a statement causes indirectly: through views, triggers and foreign keys.
 */
final class IndirectWrites {
  private static final Set<String> RETURNED_AS_IS = Set.of("new", "old", "null", ";");

  private final Catalog catalog;
  private final Set<String> temporaries;
  private final Set<WritePlan> seen = new HashSet<>();
  private final Set<WritePlan> all = new LinkedHashSet<>();

  IndirectWrites(Catalog catalog, Set<String> temporaries) {
    this.catalog = catalog;
    this.temporaries = temporaries;
  }

  List<WritePlan> list() {
    return all.contains(WritePlan.EVERYTHING) ? List.of(WritePlan.EVERYTHING) : List.copyOf(all);
  }

  void add(Effects effects) {
    if (effects.writesAll()) {
      all.add(WritePlan.EVERYTHING);
    }
    effects.writes().forEach(name -> add(WritePlan.ofAnyRow(name, Cause.CODE)));
  }

  void add(WritePlan given) {
    String name = requireNonNull(given.name());
    if (!seen.add(given) || (temporaries.contains(name) && !catalog.has(name))) {
      return;
    }
    Table table = catalog.table(name);
    if (table == null) {
      all.add(WritePlan.EVERYTHING);
      return;
    }
    if (catalog.isView(name)) {
      var behind = new Effects(catalog);
      behind.addRead(name, null);
      behind.reads().keySet().forEach(each -> add(WritePlan.ofAnyRow(each, Cause.CODE)));
      if (behind.readsAll()) {
        all.add(WritePlan.EVERYTHING);
      }
    }
    WritePlan write =
        withTriggers(given, table)
            .alsoSetting(
                table.columns().values().stream()
                    .filter(Column::isGenerated)
                    .map(Column::name)
                    .collect(Collectors.toSet()));
    all.add(write.shownBy(catalog.viewsOn(name)));
    table.referrers().forEach(referrer -> follow(write, referrer));
  }

  private WritePlan withTriggers(WritePlan given, Table table) {
    WritePlan write = given;
    for (Code trigger : catalog.code(Code.Kind.TRIGGER, table.name())) {
      if (given.kind() == Kind.ANY || trigger.events().contains(given.kind().name())) {
        var effects = new Effects(catalog);
        effects.addCode(trigger);
        add(effects);
        Set<String> assigned =
            trigger.text() == null ? null : assignedBy(catalog.tokens(trigger.text()));
        write =
            assigned == null
                ? WritePlan.ofAnyRow(table.name(), Cause.CODE)
                : write.alsoSetting(assigned);
      }
    }
    return write;
  }

  /** Returns the columns that a trigger may set in the new row, or null if it may set any. */
  private static @Nullable Set<String> assignedBy(List<Token> tokens) {
    Set<String> columns = new HashSet<>();
    for (int i = 0; i < tokens.size(); i++) {
      Token next = Token.at(tokens, i + 1);
      if (tokens.get(i).is("return") && !next.isIn(RETURNED_AS_IS) && !next.is("coalesce")) {
        return null;
      } else if (tokens.get(i).name().equals("new")) {
        Token before = Token.at(tokens, i - 1);
        if (before.is("into") || before.is("strict") || isAssignment(next)) {
          return null;
        }
        // A procedure may set an argument, and INTO may have a list.
        boolean mayBeSet =
            isAssignment(Token.at(tokens, i + 3))
                || followsOneOf(tokens, i, Set.of("call", "into"));
        if (next.is(".") && mayBeSet) {
          columns.add(Token.at(tokens, i + 2).name());
        }
      }
    }
    return columns;
  }

  private static boolean isAssignment(Token token) {
    return token.is("=") || token.is(":") || token.is("[");
  }

  /**
   * Tells whether one of the words comes earlier in the same statement. The INTO of an INSERT does
   * not count.
   */
  private static boolean followsOneOf(List<Token> tokens, int index, Set<String> words) {
    for (int i = index; i >= 0 && !tokens.get(i).is(";"); i--) {
      if (tokens.get(i).isIn(words) && !Token.at(tokens, i - 1).is("insert")) {
        return true;
      }
    }
    return false;
  }

  private void follow(WritePlan write, Table.Referrer referrer) {
    boolean any = write.kind() == Kind.ANY;
    boolean deletes = any || write.kind() == Kind.DELETE;
    boolean renumbers =
        any || (write.columns() != null && write.columns().contains(referrer.referenced()));
    List<Integer> slots = write.before().get(referrer.referenced());
    Map<String, List<Integer>> before = slots == null ? Map.of() : Map.of(referrer.column(), slots);
    if (deletes && referrer.onDelete() == DatabaseMetaData.importedKeyCascade) {
      addTo(referrer.table(), Kind.DELETE, null, before);
    } else if (deletes && changesRows(referrer.onDelete())) {
      addTo(referrer.table(), Kind.UPDATE, Set.of(referrer.column()), before);
    }
    if (renumbers && changesRows(referrer.onUpdate())) {
      addTo(referrer.table(), Kind.UPDATE, Set.of(referrer.column()), before);
    }
  }

  private static boolean changesRows(int rule) {
    return rule != DatabaseMetaData.importedKeyNoAction
        && rule != DatabaseMetaData.importedKeyRestrict;
  }

  private void addTo(
      String name, Kind kind, @Nullable Set<String> columns, Map<String, List<Integer>> before) {
    add(
        new WritePlan(
            name, catalog.table(name), kind, columns, before, Map.of(), Cause.FOREIGN_KEY));
  }
}
