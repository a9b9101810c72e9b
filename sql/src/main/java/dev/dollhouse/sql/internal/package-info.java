/**
 * The wrappers around JDBC, and the tags that link queries to writes. Internal.
 *
 * <p>Start at {@link dev.dollhouse.sql.internal.SqlTags} for the design. To follow a statement,
 * read {@code WatchedStatement}, {@code Session} and {@code Execution}.
 */
@NullMarked
package dev.dollhouse.sql.internal;

import org.jspecify.annotations.NullMarked;
