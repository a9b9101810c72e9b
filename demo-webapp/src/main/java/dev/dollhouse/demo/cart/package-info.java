/** The cart: the personal part of a page, which templates show in holes. */
@NullMarked
package dev.dollhouse.demo.cart;

import org.jspecify.annotations.NullMarked;
