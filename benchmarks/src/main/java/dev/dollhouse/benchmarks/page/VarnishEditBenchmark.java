package dev.dollhouse.benchmarks.page;

import static java.util.Objects.requireNonNull;

import dev.dollhouse.FragmentCache;
import dev.dollhouse.benchmarks.store.Backend;
import dev.dollhouse.servlet.Caching;
import dev.dollhouse.testservers.Await;
import dev.dollhouse.testservers.Varnish;
import jakarta.servlet.ServletContainerInitializer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** Times a purge from the call until a guest gets a new render through Varnish. */
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 2)
@Measurement(iterations = 20)
@Fork(1)
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init") // JMH calls the methods that fill the fields.
public class VarnishEditBenchmark {
  /** With a shared store, the purge is made on another node than the one that sends it. */
  @Param({"MEMORY", "REDIS"})
  public Backend backend;

  private Backend.Running store;
  private Varnish varnish;
  private Site site;
  private FragmentCache sender;
  private FragmentCache editor;
  private Connection guest;

  @Benchmark
  public void edit() {
    editor.invalidate("page");
    Await.until(
        "the page is rendered again",
        () -> {
          guest.send(Call.GZIP);
          return site.takeRenders() > 0;
        });
  }

  @Setup
  public void open() throws IOException {
    store = backend.start();
    varnish = new Varnish("");
    List<ServletContainerInitializer> cache =
        new ArrayList<>(
            Site.forCdn(
                Map.of("dollhouse.store", store.url(), "dollhouse.cdn", varnish.url()), Set.of()));
    cache.add((classes, context) -> sender = Caching.cache(context));
    site = new Site(PageContestant.FOR_CDN, Site.catalog(100), cache);
    editor =
        backend == Backend.MEMORY ? sender : FragmentCache.builder().store(store.url()).build();
    varnish.start(site.port());
    guest = new Connection(new InetSocketAddress(InetAddress.getLoopbackAddress(), varnish.port()));
  }

  /** The repeat of an earlier purge would let the edit show early. */
  @Setup(Level.Invocation)
  public void awaitKeptPage() {
    Await.until("all purges are sent", requireNonNull(sender.engine().cdn())::isIdle);
    Await.until(
        "Varnish has the page",
        () -> {
          guest.send(Call.GZIP);
          // On a hit, X-Varnish holds two request ids.
          return guest.head().matches("(?s).*X-Varnish: \\d+ \\d+.*");
        });
    var unused = site.takeRenders();
  }

  @TearDown
  public void close() throws IOException {
    guest.close();
    editor.close();
    site.close();
    varnish.close();
    store.close();
  }
}
