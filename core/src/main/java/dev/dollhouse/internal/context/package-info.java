/**
 * Finds the <em>context</em>: what code can depend on without being given it as an argument. That
 * is the tenant, the application's thread-locals, and the realm that a user signed in to. The
 * context goes into the keys of work that a hit skips. Internal.
 *
 * <p>Start with {@code ThreadLocals}, which reads the thread-locals for a key. {@code
 * ThreadLocalSearch} finds them beforehand. It uses {@code ApplicationClasses} to scan the
 * application's class files, and {@code LibraryReads} to follow calls into libraries. {@code
 * Tenancy} collects what decides which rows a query sees, and {@code UserOrigins} tells apart two
 * users with one name.
 */
@NullMarked
package dev.dollhouse.internal.context;

import org.jspecify.annotations.NullMarked;
