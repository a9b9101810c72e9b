/**
 * A blog on Spring Boot and MyBatis. Its only caching code is {@code cache.lazy} in {@link
 * com.example.blog.PageController} and {@code cache:ttl} in the templates.
 */
@NullMarked
package com.example.blog;

import org.jspecify.annotations.NullMarked;
