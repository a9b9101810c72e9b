/**
 * Stock levels, from an API that cannot be relied on. Start at {@link
 * dev.dollhouse.demo.stock.StockLevels}.
 */
@NullMarked
package dev.dollhouse.demo.stock;

import org.jspecify.annotations.NullMarked;
