/** The kinds of mistake that the report can name. */
@NullMarked
package dev.dollhouse.internal.finding;

import org.jspecify.annotations.NullMarked;
