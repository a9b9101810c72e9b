/** Splits SQL into tokens, and separates its values from its shape. Internal. */
@NullMarked
package dev.dollhouse.sql.internal.text;

import org.jspecify.annotations.NullMarked;
