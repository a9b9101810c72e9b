/** The admin's forms, which purge the cache after each commit. */
@NullMarked
package dev.dollhouse.demo.admin;

import org.jspecify.annotations.NullMarked;
