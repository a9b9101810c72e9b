/**
 * The page at {@code /_dollhouse}. Start with {@code DevPage}, which answers its requests. {@code
 * Layout} writes the page, which has no script, and {@code Actions} runs its forms.
 */
@NullMarked
package dev.dollhouse.internal.dev.page;

import org.jspecify.annotations.NullMarked;
