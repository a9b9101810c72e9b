/** Tables in PostgreSQL, MariaDB, MySQL or H2 as a shared store, through JDBC. */
@NullMarked
package dev.dollhouse.internal.store.sql;

import org.jspecify.annotations.NullMarked;
