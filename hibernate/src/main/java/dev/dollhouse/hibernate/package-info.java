/**
 * Tags what is rendered with the entities that it loaded, and purges entities after they are
 * written.
 */
@NullMarked
package dev.dollhouse.hibernate;

import org.jspecify.annotations.NullMarked;
