/**
 * The cache that applications build, configure and purge.
 *
 * <p>This package, {@code dev.dollhouse.servlet}, the records of {@code dev.dollhouse.report} and
 * the adapters' entry points are the public API. Any other public type is public only so that the
 * adapters can reach it, and can change in any release.
 */
@NullMarked
package dev.dollhouse;

import org.jspecify.annotations.NullMarked;
