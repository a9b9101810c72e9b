/**
 * Dev mode and the report. Start with {@code DevModeTracker}, which hears every hit and render and
 * keeps a {@code BlockHistory} for each block. {@code FindingRules} draws findings from a history,
 * {@code Fixes} words their advice, and {@code MissExplainer} says why a render was a miss. {@code
 * ProdReport} makes the report outside dev mode.
 */
@NullMarked
package dev.dollhouse.internal.dev;

import org.jspecify.annotations.NullMarked;
