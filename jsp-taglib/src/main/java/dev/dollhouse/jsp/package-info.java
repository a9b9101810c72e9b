/**
 * The JSP tags of {@code dollhouse.tags.cache}. The handlers are public only because the container
 * needs them to be.
 *
 * <p>Start at {@code BlockTag}, which runs a block. On a miss, {@code BodyRecorder} follows the
 * render and {@code Evaluation} records each expression, with what {@code PageScanner} found in the
 * page's class file. {@link dev.dollhouse.jsp.JspInitializer} installs the hooks into
 * Jasper. @serial exclude
 */
@NullMarked
package dev.dollhouse.jsp;

import org.jspecify.annotations.NullMarked;
