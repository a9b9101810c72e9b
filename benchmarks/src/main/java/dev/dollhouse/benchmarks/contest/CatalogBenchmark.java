package dev.dollhouse.benchmarks.contest;

import static java.util.Objects.requireNonNull;

import dev.dollhouse.benchmarks.catalog.Catalog;
import dev.dollhouse.benchmarks.catalog.Product;
import dev.dollhouse.benchmarks.servlet.BodyBuffer;
import jakarta.servlet.ServletException;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.ThreadParams;

/**
 * Times one request for the catalogue page, in a shop that all threads share. Output and hit counts
 * are checked before the run, and the number of cards that were rendered during it is checked
 * afterwards.
 */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 6, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(
    value = 1,
    jvmArgsPrepend = {"-Xms1g", "-Xmx1g"})
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init") // JMH calls the methods that fill the fields.
public abstract class CatalogBenchmark {
  private final LongAdder editedPages = new LongAdder();
  private Catalog catalog;
  private Referee referee;
  private Shop shop;

  protected abstract Contestant contestant();

  /** Opens the contestant's shop. */
  protected abstract Shop openShop(Catalog catalog);

  /** Opens the shop whose pages the contestant's must equal. */
  protected abstract Shop openUncachedShop(Catalog catalog);

  /** Checks the shop before the run, and leaves it ready for the first timed request. */
  protected void prepare(Referee referee, Shop shop) throws IOException, ServletException {
    referee.checkHits(shop);
  }

  /** Stops what the shop needed, once it is closed. */
  protected void afterShop() {}

  /** Every request has new objects with the same content, as if it had run a query. */
  @Benchmark
  public BodyBuffer hits(Client client, Query query) throws IOException, ServletException {
    return client.visitor(shop).request(query.products);
  }

  /** Every request shows a new version of each product, so its cached card is superseded. */
  @Benchmark
  public BodyBuffer misses(Client client, Revisit revisit) throws IOException, ServletException {
    revisit.client = contestant().isDollhouse() ? client : null;
    editedPages.increment();
    return client.requestEdited(shop);
  }

  /** The same with no hit in between, once the block has stepped aside. */
  @Benchmark
  public BodyBuffer neverHits(Client client) throws IOException, ServletException {
    return client.requestEdited(shop);
  }

  @Setup
  public void open(Workload workload, BenchmarkParams run) throws IOException, ServletException {
    catalog = workload.catalog();
    try (Shop uncached = openUncachedShop(catalog)) {
      referee = new Referee(contestant(), catalog, uncached);
    }
    shop = openShop(catalog);
    prepare(referee, shop);
    if (run.getBenchmark().endsWith(".misses")) {
      referee.checkMisses(shop);
    } else if (isNeverHits(run)) {
      referee.checkStepsAside(shop);
    }
  }

  @TearDown
  public void close(BenchmarkParams run) {
    shop.close();
    afterShop();
    if (!isNeverHits(run) && (contestant().caches() || editedPages.sum() > 0)) {
      // Misses fill the store, which may then evict a card before its page is asked for again.
      referee.checkRendered(shop, editedPages.sum() * catalog.cards(), 1);
    }
  }

  private static boolean isNeverHits(BenchmarkParams run) {
    return run.getBenchmark().endsWith(".neverHits");
  }

  /**
   * Has each page asked for again. A block whose entries are never read would stop storing them,
   * and then step aside.
   */
  @State(Scope.Thread)
  public static class Revisit {
    private @Nullable Client client;

    /** Runs before each call, untimed. */
    @Setup(Level.Invocation)
    public void run() throws IOException, ServletException {
      if (client != null) {
        requireNonNull(client.visitor).request(client.own);
      }
    }
  }

  /** The products of one request. */
  @State(Scope.Thread)
  public static class Query {
    private List<Product> products;

    /** Runs before each call, untimed. */
    @Setup(Level.Invocation)
    public void run(Workload workload) {
      products = workload.catalog().page(0);
    }
  }

  /** What one thread keeps from request to request. */
  @State(Scope.Thread)
  public static class Client {
    /** Products that no other thread shows, so that it never hits what another has rendered. */
    private List<Product> own;

    private @Nullable Visitor visitor;

    @Setup
    public void load(Workload workload, ThreadParams thread) {
      own = workload.catalog().page(thread.getThreadIndex() + 1);
    }

    private BodyBuffer requestEdited(Shop shop) throws IOException, ServletException {
      own = Catalog.edited(own);
      return visitor(shop).request(own);
    }

    /** JMH cannot hand the benchmark's own state to {@link #load}, so the first request asks. */
    private Visitor visitor(Shop shop) {
      if (visitor == null) {
        visitor = shop.newVisitor();
      }
      return visitor;
    }
  }
}
