/**
 * Four ways to key a block badly, made on purpose so that dev mode has something to find. Start at
 * {@link dev.dollhouse.demo.mistakes.Mistake}.
 */
@NullMarked
package dev.dollhouse.demo.mistakes;

import org.jspecify.annotations.NullMarked;
