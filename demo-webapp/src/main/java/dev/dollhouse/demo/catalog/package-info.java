/**
 * Products, reviews and their database. Start at {@link dev.dollhouse.demo.catalog.Catalog}, which
 * has the queries. Only {@code Ranking} and {@code PageCounts} use the cache.
 */
@NullMarked
package dev.dollhouse.demo.catalog;

import org.jspecify.annotations.NullMarked;
