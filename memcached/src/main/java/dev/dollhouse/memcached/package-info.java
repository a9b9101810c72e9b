/**
 * Memcached as the store that nodes share. {@link dev.dollhouse.memcached.MemcachedProvider} opens
 * it from a {@code memcached://} URL in {@code dollhouse.store}.
 */
@NullMarked
package dev.dollhouse.memcached;

import org.jspecify.annotations.NullMarked;
