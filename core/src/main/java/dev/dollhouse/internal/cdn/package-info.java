/** The tags that pages carry to a CDN, and the sending of purges to it. Internal. */
@NullMarked
package dev.dollhouse.internal.cdn;

import org.jspecify.annotations.NullMarked;
