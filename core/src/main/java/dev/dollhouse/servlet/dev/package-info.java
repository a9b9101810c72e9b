/** The page that shows dev mode's report. Not part of the public API. */
@NullMarked
package dev.dollhouse.servlet.dev;

import org.jspecify.annotations.NullMarked;
