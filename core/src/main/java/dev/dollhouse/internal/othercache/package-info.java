/**
 * Carries tags through other libraries' caches, such as the one behind {@code @Cacheable}. A hit in
 * such a cache runs no query, so the entry would otherwise get no tags.
 *
 * <p>Start with {@code OtherCache}, which the hooks in the packages {@code spring} and {@code
 * mybatis} report to, and then read {@code Hit}.
 */
@NullMarked
package dev.dollhouse.internal.othercache;

import org.jspecify.annotations.NullMarked;
