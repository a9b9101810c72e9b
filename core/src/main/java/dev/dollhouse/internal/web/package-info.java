/**
 * The servlet side: the wrappers that record what blocks read from a request, and guest pages.
 *
 * <p>Start with {@code ServletExchange}, which holds one request's state. For guest pages, start
 * with {@code Pages.serve}, and then read {@code PageRender} for a miss and {@code PageReply} for a
 * hit.
 *
 * <h2>Blocks</h2>
 *
 * <ul>
 *   <li>Start-up: {@code Deployment}, {@code WebRelease}.
 *   <li>Recording reads: {@code ReadTrackingRequest} for the filters; {@code WatchedRequest},
 *       {@code WatchedResponse}, {@code WatchedSession} and {@code WatchedCookie} for servlets and
 *       views; {@code Getter}, {@code Dispatch}, {@code Links}, {@code AsyncWork}.
 *   <li>The adapters' entry point: {@code Views}.
 *   <li>Lazy values that fail in a view: {@code LazyViews}, {@code HoldingResponse}.
 *   <li>Recognizing other code: {@code Callers}, {@code Wrappers}, {@code LateWrappers}, {@code
 *       FrameworkAttributes}.
 * </ul>
 *
 * <h2>Guest pages</h2>
 *
 * <ul>
 *   <li>Who is a guest: {@code Guests}, {@code CookieNames}, {@code HeaderNames}.
 *   <li>The key: {@code PageKey} and {@code FilterReads} before the application runs; {@code
 *       PageInputs}, {@code PageCookies}, {@code PageViews}, {@code PageLocale} and {@code
 *       PageRead} while it runs; {@code Route} and {@code LeftAttributes} for what a node learns.
 *   <li>Rendering: {@code PageRender}, {@code PageRequest}, {@code PageResponse}, {@code PageBody},
 *       {@code PageOptions}.
 *   <li>Storing: {@code PageStorability}, {@code Freshness}, {@code PageWriter}, {@code
 *       StoredBody}.
 *   <li>Sending: {@code PageReply}, {@code DeferringResponse}, {@code Conditions}, {@code Vary}.
 *   <li>Saying why a page is not cached: {@code Obstacle}, {@code CacheStatus}, {@code
 *       RuleMonitor}.
 *   <li>Sharing a page with a CDN: {@code CdnPage}, {@code CdnKey}, {@code CdnResponse}, {@code
 *       CdnHistory}, {@code AddressFilter}.
 *   <li>Headers: {@code Directives}, {@code HttpDates}, {@code ResponseHeaders}.
 * </ul>
 */
@NullMarked
package dev.dollhouse.internal.web;

import org.jspecify.annotations.NullMarked;
