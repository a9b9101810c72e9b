/** What guest pages need to know of Spring MVC. It is used only where that is present. */
@NullMarked
package dev.dollhouse.internal.mvc;

import org.jspecify.annotations.NullMarked;
