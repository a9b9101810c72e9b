/**
 * The purge log, which decides whether an entry is still valid.
 *
 * <p>A purge deletes nothing. It appends a {@code Purge} to a log, and a lookup compares the
 * entry's {@code Stamp} with the purges that came after it. Start with {@code Purger}, which makes
 * purges, and {@code PurgeLogReplica}, which answers lookups.
 *
 * <ul>
 *   <li>The log: {@code SharedPurgeLog}, {@code PurgeLog}, {@code PartPurges}, {@code Position},
 *       {@code Tags}.
 *   <li>Following a shared store: {@code PurgePoller}, {@code Heartbeats}, {@code NodeStore},
 *       {@code Sharing}.
 *   <li>Purges for later: {@code Schedule}, {@code ScheduleEntry}, {@code ScheduleStore}, {@code
 *       RepeatedPurges}.
 *   <li>Skipping the writes that no entry depends on: {@code TagUsage}.
 * </ul>
 */
@NullMarked
package dev.dollhouse.internal.purge;

import org.jspecify.annotations.NullMarked;
