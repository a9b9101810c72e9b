package dev.dollhouse.internal.purge;

import java.util.Collection;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The scheduled purges that a shared store keeps, each until it {@linkplain ScheduleEntry#expiresAt
 * expires}.
 */
public interface ScheduleStore {
  /**
   * Adds and removes scheduled purges, and returns all that there are, or null if their version is
   * still {@code knownVersion}.
   */
  @Nullable Listing revise(
      long knownVersion,
      Collection<ScheduleEntry> adding,
      Collection<ScheduleEntry> removing,
      long now);

  /**
   * What a store holds, without any entries in a format that this release cannot read.
   *
   * @param version changes whenever the entries do, and is zero if there are none
   */
  record Listing(long version, Set<ScheduleEntry> entries) {}
}
