/** The pages that anyone may browse, and how pages are rendered and timed. */
@NullMarked
package dev.dollhouse.demo.web;

import org.jspecify.annotations.NullMarked;
