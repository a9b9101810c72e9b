/**
 * Entries, and the stores that keep them.
 *
 * <p>Start with {@code Store} and {@code Entry}. {@code MemoryStore} is the default store. {@code
 * SharedStore} puts one in front of a server that nodes share. The servers' clients are in the
 * packages {@code redis} and {@code sql}.
 *
 * <ul>
 *   <li>What an entry holds: {@code Segment}, {@code Payload}, {@code Lifetime}, {@code Input},
 *       {@code PlainValues}.
 *   <li>Memory: {@code MemoryLimit} sets the size, and {@code FairEviction} and {@code Share}
 *       divide it between blocks.
 *   <li>Reaching a shared store: {@code Backend}, {@code Blobs} and {@code Blob} for large values,
 *       {@code StoreKeys}, {@code StoreContext}, {@code WriteQueue}, and {@code Records} for what
 *       is not an entry, such as a {@code Lease}.
 *   <li>Surviving its failures: {@code Budget}, {@code Bulkhead}, {@code CircuitBreaker}, {@code
 *       BackendException}, and {@code Secrets}, which keeps passwords out of the log.
 *   <li>The purge log in a shared store: {@code StoredLog}, which is a {@code DelegatedLog} if the
 *       store has a log of its own, and otherwise a {@code ValueLog} with its {@code LogHead}.
 *   <li>Stored bytes: {@code EntryFormat}, {@code SegmentFormat}, {@code ScheduleEntryFormat} and
 *       {@code ObjectFormat}, built on {@code WireFormat} and {@code Checksums}.
 *   <li>A guest page's body with tokens in it: {@code SlotPlaces} and {@code FilledBody}. {@code
 *       GzipTemplate}, {@code GzipTemplateBuilder} and {@code BodyChecksum} compress it once for
 *       all hits.
 *   <li>The audit: {@code Auditor}, {@code ShardSample}, {@code Measure}.
 *   <li>Utilities: {@code Threads}, {@code Bundled}.
 * </ul>
 */
@NullMarked
package dev.dollhouse.internal.store;

import org.jspecify.annotations.NullMarked;
