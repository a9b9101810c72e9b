/** Making the report and its page. */
@NullMarked
package dev.dollhouse.benchmarks.report;

import org.jspecify.annotations.NullMarked;
