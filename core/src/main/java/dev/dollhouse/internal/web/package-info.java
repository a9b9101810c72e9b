/** The servlet side: the wrappers that record reads, and guest pages. */
@NullMarked
package dev.dollhouse.internal.web;

import org.jspecify.annotations.NullMarked;
