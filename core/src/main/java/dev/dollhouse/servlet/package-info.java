/**
 * Dollhouse in a servlet container.
 *
 * <p>Application code uses {@link dev.dollhouse.servlet.Caching} to control one request. {@link
 * dev.dollhouse.servlet.DollhouseInitializer} builds the cache and registers the two filters:
 * {@link dev.dollhouse.servlet.StartFilter} first and {@link dev.dollhouse.servlet.WatchFilter}
 * last.
 */
@NullMarked
package dev.dollhouse.servlet;

import org.jspecify.annotations.NullMarked;
