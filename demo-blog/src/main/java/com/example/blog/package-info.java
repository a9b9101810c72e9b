/**
 * A blog on Spring Boot and MyBatis. All that it says about caching is cache.lazy and cache:ttl.
 */
@NullMarked
package com.example.blog;

import org.jspecify.annotations.NullMarked;
