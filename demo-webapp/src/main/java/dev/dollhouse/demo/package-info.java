/**
 * A shop for miniature furniture. Start at {@link dev.dollhouse.demo.Shop}; the cached blocks are
 * in {@code WEB-INF/templates} for Thymeleaf, and in {@code WEB-INF/jsp} and {@code WEB-INF/tags}
 * for JSP.
 */
@NullMarked
package dev.dollhouse.demo;

import org.jspecify.annotations.NullMarked;
