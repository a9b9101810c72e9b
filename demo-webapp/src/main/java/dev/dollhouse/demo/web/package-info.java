/**
 * The pages that anyone may browse, and how pages are rendered and timed. Start at {@link
 * dev.dollhouse.demo.web.CategoryServlet}.
 */
@NullMarked
package dev.dollhouse.demo.web;

import org.jspecify.annotations.NullMarked;
