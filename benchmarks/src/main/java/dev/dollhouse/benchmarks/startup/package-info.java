/** Building a cache in a large application. */
@NullMarked
package dev.dollhouse.benchmarks.startup;

import org.jspecify.annotations.NullMarked;
