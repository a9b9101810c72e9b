package dev.dollhouse.internal.othercache;

import dev.dollhouse.internal.block.DataReads;
import dev.dollhouse.internal.block.Engine;
import java.util.Collection;

/** Stands for reads of any of a cache's keys. */
record WholeCache(CacheTags names, CacheKind kind, Engine engine) implements DataReads.Query {
  @Override
  public void addTagsTo(Collection<String> tags) {
    tags.add(names.ofWhole());
    tags.add(Engine.LOCAL_TAG);
  }

  @Override
  public long freshUntil() {
    return kind == CacheKind.PERMANENT ? Long.MAX_VALUE : engine.now() + Hit.SHORTEST_MILLIS;
  }
}
