/**
 * Sets Dollhouse up in a Spring Boot application, on Boot 3.5 and 4, through what both have in
 * common.
 */
@NullMarked
package dev.dollhouse.spring;

import org.jspecify.annotations.NullMarked;
