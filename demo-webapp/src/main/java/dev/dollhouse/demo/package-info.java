/**
 * A shop for miniature furniture. Start at {@link dev.dollhouse.demo.Shop}; the cached blocks are
 * in {@code WEB-INF/templates}.
 */
@NullMarked
package dev.dollhouse.demo;

import org.jspecify.annotations.NullMarked;
