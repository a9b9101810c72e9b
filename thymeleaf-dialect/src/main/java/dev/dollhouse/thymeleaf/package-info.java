/**
 * The Thymeleaf dialect. Its only API is {@link dev.dollhouse.thymeleaf.CacheDialect}.
 *
 * <p>Start at {@code BlockProcessors}, which turns an element into a {@code ParsedBlock}, and
 * {@code BlockExecution}, which runs it. On a miss, the body renders in a {@code RecordingContext},
 * and {@code ExpressionRecorder} records its reads. {@code HoleProcessors} is the start for holes,
 * and {@code TemplateHooks} for guest pages.
 */
@NullMarked
package dev.dollhouse.thymeleaf;

import org.jspecify.annotations.NullMarked;
