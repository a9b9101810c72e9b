/**
 * Tags entries with the entities that they loaded, and purges them when those entities are written.
 * {@link dev.dollhouse.hibernate.EntityPurging} is the only API.
 *
 * <p>Start at {@code DollhouseIntegrator}, which installs the hooks. {@code LoadListener} adds
 * tags, {@code EntityWriteListener} purges by Hibernate's events, and {@code TableListener} by the
 * SQL of any library.
 */
@NullMarked
package dev.dollhouse.hibernate;

import org.jspecify.annotations.NullMarked;
