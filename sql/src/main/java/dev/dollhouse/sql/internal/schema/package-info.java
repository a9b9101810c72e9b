/** What a database says of its tables, views, triggers and routines. Internal. */
@NullMarked
package dev.dollhouse.sql.internal.schema;

import org.jspecify.annotations.NullMarked;
