/**
 * Finds what code can depend on without being handed it: the tenant, the application's
 * thread-locals, and where a user comes from. Internal.
 */
@NullMarked
package dev.dollhouse.internal.context;

import org.jspecify.annotations.NullMarked;
