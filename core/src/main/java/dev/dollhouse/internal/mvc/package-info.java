/**
 * What guest pages and lazy values need from Spring MVC. These classes are loaded only where it is
 * present.
 *
 * <p>{@code SpringLocales} and {@code Message} repeat a page's uses of the locale in a lookup.
 * {@code SpringFailures} answers a lazy value's failure.
 */
@NullMarked
package dev.dollhouse.internal.mvc;

import org.jspecify.annotations.NullMarked;
