package dev.dollhouse.sql.internal.plan;

import com.google.common.collect.Iterables;
import dev.dollhouse.sql.internal.schema.Catalog;
import dev.dollhouse.sql.internal.text.SqlText;
import dev.dollhouse.sql.internal.text.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import net.sf.jsqlparser.statement.Statement;
import net.sf.jsqlparser.statement.select.Select;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Makes a statement's {@link Plan}. If the statement can be parsed, its conditions narrow the plan
 * to certain rows. If it cannot, and for views, triggers and routines, the plan covers the whole
 * tables that {@link Effects} finds by name.
 */
public final class Planner {
  private static final Logger log = LoggerFactory.getLogger("dev.dollhouse.sql.SqlWatch");
  private static final Set<String> PARSED =
      Set.of(
          "select", "with", "values", "table", "(", "insert", "update", "delete", "merge", "upsert",
          "replace");
  private static final Set<String> RESERVED_WRITES = Set.of("insert", "update", "delete");
  private static final Set<String> BEFORE_TABLE =
      Set.of("from", "join", "into", "update", "table", "truncate");

  private final Catalog catalog;
  private final Set<String> temporaries;
  private final List<Token> tokens;
  private final Effects effects;
  private final IndirectWrites writes;

  private Planner(SqlText text, Catalog catalog, Set<String> temporaries) {
    this.catalog = catalog;
    this.temporaries = temporaries;
    this.tokens = catalog.tokens(text.shape());
    this.effects = new Effects(catalog);
    this.writes = new IndirectWrites(catalog, temporaries);
  }

  /**
   * Plans a statement whose command {@linkplain Command#needsPlan needs a plan}.
   *
   * @param temporaries the names of the temporary tables
   */
  public static Plan plan(SqlText text, Catalog catalog, Set<String> temporaries) {
    var planner = new Planner(text, catalog, temporaries);
    // Oracle's (+) makes an outer join of what looks like a condition.
    boolean parses =
        planner.tokens.get(0).isIn(PARSED) && !text.shape().replace(" ", "").contains("(+)");
    Statement statement = parses ? Nodes.parse(text, catalog.syntax()) : null;
    StatementTree tree = statement == null ? null : new StatementTree(statement, catalog);
    if (tree == null
        || (tree.writes.isEmpty()
            && (!(statement instanceof Select)
                || Effects.hasWriteWord(planner.tokens, RESERVED_WRITES)))) {
      log.debug(
          "Whole tables count for this statement, which was not parsed: {}",
          text.shape().replaceAll("\\R", " "));
      return planner.byNames();
    }
    return tree.writes.isEmpty()
        ? planner.ofQuery(tree)
        : planner.ofWrite(tree, statement instanceof Select || planner.tokens.get(0).is("select"));
  }

  private Plan ofQuery(StatementTree tree) {
    effects.addCalls(tokens);
    addReads(tree, use -> use.table == null);
    var planner = new ReadPlanner(tree, tokens);
    return finish(planner.reads, planner.outputs);
  }

  private void addReads(StatementTree tree, Predicate<TableUse> wanted) {
    for (TableUse use : Iterables.filter(tree.uses, wanted::test)) {
      if (catalog.has(use.name)) {
        effects.addRead(use.name, null);
      } else if (!tree.ownNames.contains(use.name)
          && !use.name.equals("dual")
          && catalog.table(use.name) == null) {
        effects.addUnknownRead();
      }
    }
  }

  private Plan ofWrite(StatementTree tree, boolean isQuery) {
    effects.addCalls(tokens);
    for (WritePlan write : new WritePlanner(tree, catalog).writes) {
      writes.add(tree.writes.size() > 1 ? write.madeBy(WritePlan.Cause.PART_OF_STATEMENT) : write);
    }
    addReads(tree, use -> true);
    Plan plan = finish(List.of(), List.of());
    boolean returnsRows =
        isQuery || tokens.stream().anyMatch(token -> token.is("returning") || token.is("output"));
    return returnsRows ? plan : new Plan(false, List.of(), List.of(), plan.writes());
  }

  private Plan byNames() {
    effects.addAll(tokens);
    boolean temporary = tokens.stream().anyMatch(token -> temporaries.contains(token.name()));
    boolean unknown = false;
    for (int i = 0; i < tokens.size(); i++) {
      Token name = Token.at(tokens, Token.at(tokens, i + 2).is(".") ? i + 3 : i + 1);
      // catalog.table notes a missing name, so that the schema is read again in case the table is
      // new.
      unknown |=
          tokens.get(i).isIn(BEFORE_TABLE) && name.isName() && catalog.table(name.name()) == null;
    }
    boolean namesNoTable = unknown && effects.tablesIn(tokens).isEmpty();
    if ((namesNoTable && !temporary && Effects.hasWriteWord(tokens))
        || (tokens.get(0).is("truncate")
            && tokens.stream().anyMatch(token -> token.is("cascade")))) {
      effects.addUnknown();
    } else if (namesNoTable || temporary) {
      effects.addUnknownRead();
    }
    return finish(List.of(), List.of());
  }

  private Plan finish(List<ReadPlan> followed, List<Plan.Output> outputs) {
    writes.add(effects);
    List<ReadPlan> reads = new ArrayList<>(followed);
    effects.reads().forEach((name, columns) -> reads.add(ReadPlan.ofAllRows(name, columns)));
    return new Plan(effects.readsAll(), reads, outputs, writes.list());
  }
}
