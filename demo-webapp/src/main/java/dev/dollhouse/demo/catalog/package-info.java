/** Products, reviews and their database. Only the ranking knows about the cache. */
@NullMarked
package dev.dollhouse.demo.catalog;

import org.jspecify.annotations.NullMarked;
