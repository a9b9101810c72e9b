/**
 * The engine: key, look up, render, store. It is written once, for every adapter. Internal.
 *
 * <p>An <em>adapter</em> (the dialect, the JSP tags or the page filter) turns each place that
 * caches into a {@code Block}. For each request it gives a {@code BlockRunner} a {@code Scope},
 * which can read the view's variables. The runner returns a hit, or a {@code BlockRender} to which
 * the adapter reports what the body reads.
 *
 * <h2>Reading order</h2>
 *
 * <ol>
 *   <li>{@code BlockRunner.run} and {@code Block.open}: the whole path in two short methods.
 *   <li>{@code KeyFinder} and {@code EntryReader}: a hit. Read {@code ReadTree}, in the {@code
 *       read} package, with them.
 *   <li>{@code BlockRender}, {@code ReadRecorder}, {@code SkipRules} and {@code EntryWriter}: a
 *       miss.
 *   <li>{@code RequestState} and {@code RenderRecorder}: how the request and nested blocks report
 *       to a render.
 * </ol>
 *
 * <h2>Words</h2>
 *
 * <ul>
 *   <li>A <em>use</em> is one evaluation of a block. A cached loop has one for each item.
 *   <li>An <em>input</em> is a variable or a part of the request, such as a header or the user.
 *   <li>A hit <em>repeats</em> most reads, and <em>skips</em> the rest. The result of a skipped
 *       read is <em>hidden</em>.
 *   <li>To <em>refuse</em> a render is to keep it out of the store.
 *   <li>An entry is <em>narrowed</em> if it is keyed by its visitor and URL, because it used a
 *       value that has no key.
 *   <li>While the request state is <em>muted</em>, reads are the cache's own, and are not recorded.
 * </ul>
 *
 * <h2>Classes by job</h2>
 *
 * <ul>
 *   <li><b>The cache:</b> Engine, EngineSettings, VisitorSettings, Purging, TagTargets, Warnings.
 *   <li><b>What the author declares:</b> BlockSpec, PageSpec, Policy, Options, Durations.
 *   <li><b>What adapters and frameworks implement:</b> Scope, SegmentWriter, WebRequest,
 *       Environment, NoEnvironment.
 *   <li><b>One request:</b> RequestState, RequestLoads, RequestReads, RequestStats, RequestValues.
 *   <li><b>Making a key:</b> KeyFinder, ScopeSource, InputReader, CurrentUser, SiteKeys,
 *       ContextKey, Narrowing.
 *   <li><b>Looking up:</b> Block, BlockRunner, Lookup, EntryReader, SlowLookup, SingleFlight.
 *   <li><b>Other nodes:</b> RemoteLookup, ReadAhead, ReadSharing, TransferLimit.
 *   <li><b>Recording a render:</b> BlockRender, RenderRecorder, ReadRecorder, SkipRules, ReadKeys,
 *       ReadNames, ReadTags, InnerReads, RepeatedCall, BodyWrites, OpaqueCode.
 *   <li><b>Storing:</b> EntryWriter, Dependencies, NotCached.
 *   <li><b>Holes and CSRF tokens:</b> Placeholders, Tokens.
 *   <li><b>Tags from queries:</b> DataReads, KnownTags, Capture, Captures, WorkerReads,
 *       OtherThreads.
 *   <li><b>Lazy values:</b> LazyValue, ThymeleafLazyValue, LazyReads, LoaderKey, LoaderPlaces,
 *       ServiceTypes, RecordedLoad, LazyLoadCheck, LazyFailure.
 *   <li><b>Recording a loader:</b> LoaderResult, LoaderScope.
 *   <li><b>Blocks that do not pay:</b> Admission, SeenKeys, SharedQuota, Payoff, KeyDiagnosis.
 *   <li><b>Counts and warnings:</b> Tally, BlockStats, MissClassifier, MissReason, Growth,
 *       CostlyCalls, Observer, Render, KeyParts.
 *   <li><b>For adapters and guest pages:</b> LoopStatus, Output, Cause, LocaleUse.
 *   <li><b>Small tools:</b> Contract, Frameworks, RecentHashes, RecentTime, Unchecked.
 * </ul>
 */
@NullMarked
package dev.dollhouse.internal.block;

import org.jspecify.annotations.NullMarked;
