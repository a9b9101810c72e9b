/**
 * Tables in PostgreSQL, MariaDB, MySQL or H2 as a shared store, through JDBC.
 *
 * <p>Start with {@code SqlStore}. {@code Tables} runs each call on a {@code Session} from {@code
 * Connections}, and {@code Dialect} holds what differs between the databases. {@code TableLog}
 * keeps the purge log and the schedule. {@code Sweeper} deletes old rows, and {@code SqlShard}
 * serves the audit.
 */
@NullMarked
package dev.dollhouse.internal.store.sql;

import org.jspecify.annotations.NullMarked;
