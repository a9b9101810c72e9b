package dev.dollhouse.scenarios.site;

import java.util.List;

/** What the cache did for one request, and what the request threw, if anything. */
record Outcome(int hits, int misses, List<String> rendered, Throwable failure) {}
