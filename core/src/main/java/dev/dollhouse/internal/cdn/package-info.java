/**
 * The tags that pages carry to a CDN, and the sending of purges to it.
 *
 * <p>Start with {@code CdnClient}. {@code CdnTags} translates tags and purges. {@code
 * CdnCoordinator} chooses the node that sends, and there a {@code CdnSender} follows the purge log
 * for each CDN. {@code Varnish}, {@code Fastly} and {@code Cloudflare} make the calls. Whether a
 * page may go to the CDN at all is decided by {@code CdnPage}, in the package {@code web}.
 */
@NullMarked
package dev.dollhouse.internal.cdn;

import org.jspecify.annotations.NullMarked;
