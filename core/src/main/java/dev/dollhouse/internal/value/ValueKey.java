package dev.dollhouse.internal.value;

import dev.dollhouse.internal.block.ContextKey;
import dev.dollhouse.internal.key.Key;
import dev.dollhouse.internal.store.Store.Address;
import org.jspecify.annotations.Nullable;

/**
 * A caller's key, and where its value is kept.
 *
 * @param context the caller's tenancy and thread-locals, which the address holds
 * @param tenant sets this tenant's copies of the value apart from others'; null without tenants
 */
record ValueKey<K extends @Nullable Object>(
    K key, Address address, ContextKey context, @Nullable Key tenant) {}
