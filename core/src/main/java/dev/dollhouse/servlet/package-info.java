/** The filters that watch a request, and what application code can ask of them. */
@NullMarked
package dev.dollhouse.servlet;

import org.jspecify.annotations.NullMarked;
