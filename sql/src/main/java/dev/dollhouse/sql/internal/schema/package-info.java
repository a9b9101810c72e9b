/**
 * Reads a database's tables, views, triggers and routines. Internal. Start at {@link
 * dev.dollhouse.sql.internal.schema.Catalog}, which is what a planner asks.
 */
@NullMarked
package dev.dollhouse.sql.internal.schema;

import org.jspecify.annotations.NullMarked;
