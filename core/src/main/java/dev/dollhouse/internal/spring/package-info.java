/** What the engine needs to know of Spring and its kin, where the application has them. */
@NullMarked
package dev.dollhouse.internal.spring;

import org.jspecify.annotations.NullMarked;
