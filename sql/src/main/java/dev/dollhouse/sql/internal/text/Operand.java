package dev.dollhouse.sql.internal.text;

import org.jspecify.annotations.Nullable;

/**
 * A value in a statement.
 *
 * @param parameter the number of a {@code ?}, or zero for a literal
 * @param literal null if the database may read it in more than one way
 */
public record Operand(int parameter, @Nullable Object literal) {}
