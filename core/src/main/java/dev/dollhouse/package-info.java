/**
 * The cache that applications build, configure and purge. Start with {@link
 * dev.dollhouse.FragmentCache}.
 *
 * <p>The public API is this package, {@code dev.dollhouse.servlet}, {@code dev.dollhouse.spi}, the
 * records of {@code dev.dollhouse.report} and the adapters' entry points. Any other public type is
 * public only so that the adapters can reach it, and can change in any release.
 */
@NullMarked
package dev.dollhouse;

import org.jspecify.annotations.NullMarked;
