/** The Thymeleaf dialect. {@link dev.dollhouse.thymeleaf.CacheDialect} is its only entry point. */
@NullMarked
package dev.dollhouse.thymeleaf;

import org.jspecify.annotations.NullMarked;
