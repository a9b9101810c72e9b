/**
 * The cache that applications build, configure and purge.
 *
 * <p>This package, {@code dev.dollhouse.servlet} and the adapters' entry points are the public API.
 * The other packages are public only so that the adapters can reach them, and change freely.
 */
@NullMarked
package dev.dollhouse;

import org.jspecify.annotations.NullMarked;
