/**
 * Purges cached entries when the rows that they read are written. {@link
 * dev.dollhouse.sql.SqlWatch} is the only API.
 */
@NullMarked
package dev.dollhouse.sql;

import org.jspecify.annotations.NullMarked;
