/**
 * Tags what is cached with the SQL that it ran, and purges it after the commits that change that.
 */
@NullMarked
package dev.dollhouse.sql;

import org.jspecify.annotations.NullMarked;
