/** Products, reviews and their database. Nothing here knows about the cache. */
@NullMarked
package dev.dollhouse.demo.catalog;

import org.jspecify.annotations.NullMarked;
