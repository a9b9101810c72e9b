/** Redis as a shared store, through the calls that Jedis 6 and 8 have in common. Internal. */
@NullMarked
package dev.dollhouse.internal.store.redis;

import org.jspecify.annotations.NullMarked;
