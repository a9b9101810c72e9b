/**
 * Redis as a shared store, through the calls that Jedis 6 and 8 have in common.
 *
 * <p>Start with {@code RedisStore}. {@code RedisProvider} opens it from a {@code RedisUrl}, and
 * {@code Client} and {@code Sentinels} connect. {@code RedisLog} keeps the purge log, with Lua
 * scripts from this package's resources. {@code RedisShard} and {@code Masters} serve the audit.
 */
@NullMarked
package dev.dollhouse.internal.store.redis;

import org.jspecify.annotations.NullMarked;
