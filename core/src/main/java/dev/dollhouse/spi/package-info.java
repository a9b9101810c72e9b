/**
 * The interfaces for a store or a CDN of your own.
 *
 * <p>For a store, implement {@link dev.dollhouse.spi.RemoteStore}, and add a {@link
 * dev.dollhouse.spi.RemoteStoreProvider} to open it from a URL. For a CDN, implement {@link
 * dev.dollhouse.spi.Cdn}.
 */
@NullMarked
package dev.dollhouse.spi;

import org.jspecify.annotations.NullMarked;
