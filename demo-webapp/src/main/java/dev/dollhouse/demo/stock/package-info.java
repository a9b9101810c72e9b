/** Stock levels, from an API that cannot be relied on. */
@NullMarked
package dev.dollhouse.demo.stock;

import org.jspecify.annotations.NullMarked;
