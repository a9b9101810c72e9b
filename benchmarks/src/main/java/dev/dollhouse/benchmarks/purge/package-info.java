/** How long a purge takes, and how long until another node obeys it. */
@NullMarked
package dev.dollhouse.benchmarks.purge;

import org.jspecify.annotations.NullMarked;
