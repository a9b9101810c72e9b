package dev.dollhouse.internal.purge;

import java.time.Duration;

/** What a shared store gives a node, besides the purge log, to coordinate with the other nodes. */
public record Sharing(ScheduleStore scheduleStore, NodeStore nodeStore, Duration pollInterval) {}
