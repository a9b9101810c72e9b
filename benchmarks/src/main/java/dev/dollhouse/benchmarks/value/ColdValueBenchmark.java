package dev.dollhouse.benchmarks.value;

import dev.dollhouse.FragmentCache;
import dev.dollhouse.benchmarks.store.Backend;
import dev.dollhouse.benchmarks.store.Nodes;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** Times the same reads when each value has to come from a shared store. */
@SuppressWarnings("NullAway.Init") // JMH calls the methods that fill the fields.
public class ColdValueBenchmark extends ValueBenchmark {
  @Param("MEMCACHED")
  public Backend backend;

  private Backend.Running server;

  @Override
  FragmentCache.Builder builder() {
    server = backend.start();
    return super.builder().store(server.url());
  }

  /** Runs before each call, untimed. */
  @Setup(Level.Invocation)
  public void emptyNearCache() {
    Nodes.settle(cache);
    cache.engine().forgetNear();
  }

  @Override
  public void close() {
    try {
      super.close();
    } finally {
      server.close();
    }
  }
}
