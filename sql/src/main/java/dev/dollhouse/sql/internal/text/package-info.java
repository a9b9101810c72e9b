/**
 * Splits SQL into tokens, and separates its values from its shape. Internal. Start at {@link
 * dev.dollhouse.sql.internal.text.SqlText}.
 */
@NullMarked
package dev.dollhouse.sql.internal.text;

import org.jspecify.annotations.NullMarked;
