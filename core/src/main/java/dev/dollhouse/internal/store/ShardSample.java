package dev.dollhouse.internal.store;

import java.util.List;

/** The keys that were measured on one server, and how many it has in all. */
public record ShardSample(long keys, List<Measure> sample) {}
