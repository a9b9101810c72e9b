/** The workload: a catalogue of products and reviews, whatever renders it. */
@NullMarked
package dev.dollhouse.benchmarks.catalog;

import org.jspecify.annotations.NullMarked;
