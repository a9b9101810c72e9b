/** The names of the settings, where their values come from, and the default release. Internal. */
@NullMarked
package dev.dollhouse.internal.settings;

import org.jspecify.annotations.NullMarked;
