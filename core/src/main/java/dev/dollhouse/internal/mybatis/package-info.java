/** Watches MyBatis's session and second-level caches. Internal. */
@NullMarked
package dev.dollhouse.internal.mybatis;

import org.jspecify.annotations.NullMarked;
