/**
 * The tags of {@code dollhouse.tags.cache}. They tell the engine how to read a page's inputs,
 * render its body and write to it. The handlers are public only because the container needs them to
 * be.
 *
 * @serial exclude
 */
@NullMarked
package dev.dollhouse.jsp;

import org.jspecify.annotations.NullMarked;
