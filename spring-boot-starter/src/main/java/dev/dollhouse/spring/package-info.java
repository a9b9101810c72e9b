/**
 * Sets Dollhouse up in a Spring Boot application. It uses only the API that Boot 3.5 and 4 share.
 * Start at {@link dev.dollhouse.spring.DollhouseAutoConfiguration}.
 */
@NullMarked
package dev.dollhouse.spring;

import org.jspecify.annotations.NullMarked;
