/**
 * Works out which rows and columns a statement reads and writes. Internal. Start at {@link
 * dev.dollhouse.sql.internal.plan.Planner}.
 */
@NullMarked
package dev.dollhouse.sql.internal.plan;

import org.jspecify.annotations.NullMarked;
