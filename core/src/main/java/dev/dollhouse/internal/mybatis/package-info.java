/**
 * Watches MyBatis's session and second-level caches, so that a hit in one still tags the entry with
 * the queries behind it. Start with {@code MyBatisWatch}.
 */
@NullMarked
package dev.dollhouse.internal.mybatis;

import org.jspecify.annotations.NullMarked;
