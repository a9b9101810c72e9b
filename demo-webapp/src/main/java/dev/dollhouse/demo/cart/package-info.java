/**
 * The personal parts of a page. Templates show the {@link dev.dollhouse.demo.cart.Cart} in holes,
 * and {@link dev.dollhouse.demo.cart.Rewards} in a cached block.
 */
@NullMarked
package dev.dollhouse.demo.cart;

import org.jspecify.annotations.NullMarked;
