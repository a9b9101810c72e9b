/**
 * What a block's body reads, in a form that a lookup can repeat without rendering. Internal.
 *
 * <p>Read the classes in this order:
 *
 * <ol>
 *   <li>An {@code Operation} is one thing that a template does, such as calling a getter. A {@code
 *       Step} applies it to earlier results, and has an {@code Outcome} and a {@code Keying}.
 *   <li>A {@code Trace} lists the steps of one render, with their results. {@code TraceWriter}
 *       writes it.
 *   <li>{@code ReadTree} merges the traces of one block into a tree of {@code Path}s. Its comment
 *       explains the design.
 *   <li>{@code Replay} walks the tree for a new request, which gives the key.
 * </ol>
 *
 * <p>{@code CompiledPath}, {@code CompiledSteps} and {@code SharedReads} only make a replay
 * quicker. {@code Publication} and the {@code Published} classes pass a tree to other nodes.
 */
@NullMarked
package dev.dollhouse.internal.read;

import org.jspecify.annotations.NullMarked;
