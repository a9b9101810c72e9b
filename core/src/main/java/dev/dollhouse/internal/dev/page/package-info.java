/** The page that shows dev mode's report. Not part of the public API. */
@NullMarked
package dev.dollhouse.internal.dev.page;

import org.jspecify.annotations.NullMarked;
