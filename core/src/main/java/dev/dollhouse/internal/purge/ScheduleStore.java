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
   * Adds and removes plans, and returns all that there are, or null if they have the known version.
   */
  @Nullable Listing revise(
      long knownVersion,
      Collection<ScheduleEntry> adding,
      Collection<ScheduleEntry> removing,
      long now);

  /**
   * What a store holds. Plans in a format that this release cannot read are left out.
   *
   * @param version changes with the plans; zero if there are none
   */
  record Listing(long version, Set<ScheduleEntry> entries) {}
}
