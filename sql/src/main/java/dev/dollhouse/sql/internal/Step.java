package dev.dollhouse.sql.internal;

import dev.dollhouse.sql.internal.plan.Command;
import dev.dollhouse.sql.internal.plan.Plan;
import dev.dollhouse.sql.internal.text.Operand;
import java.util.List;

/** One planned statement. A text with semicolons has several. */
record Step(Command command, Plan plan, List<List<Operand>> slots) {
  static final List<Step> UNKNOWN = List.of(new Step(Command.UNKNOWN, Plan.EVERYTHING, List.of()));
}
