/** Carries tags through other libraries' caches, whose hits run no query. Internal. */
@NullMarked
package dev.dollhouse.internal.othercache;

import org.jspecify.annotations.NullMarked;
