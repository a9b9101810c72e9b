/**
 * Reads and checks the {@code dollhouse.*} settings.
 *
 * <p>Start with {@code Setting}, which lists them, and {@code Settings}, which finds their values.
 * {@code StoreChoice} and {@code CdnChoice} parse the two that name a server. {@code Release}
 * computes the default release, and {@code Library} checks the versions of the libraries that
 * Dollhouse hooks into.
 */
@NullMarked
package dev.dollhouse.internal.settings;

import org.jspecify.annotations.NullMarked;
