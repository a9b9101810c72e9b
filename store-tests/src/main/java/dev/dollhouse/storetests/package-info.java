/**
 * JUnit tests for a store of your own. Extend {@link dev.dollhouse.storetests.RemoteStoreContract}.
 */
@NullMarked
package dev.dollhouse.storetests;

import org.jspecify.annotations.NullMarked;
