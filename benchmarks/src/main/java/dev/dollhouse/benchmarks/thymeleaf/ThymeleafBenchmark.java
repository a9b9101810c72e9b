package dev.dollhouse.benchmarks.thymeleaf;

import dev.dollhouse.benchmarks.catalog.Alphabet;
import dev.dollhouse.benchmarks.catalog.Catalog;
import dev.dollhouse.benchmarks.catalog.ModelKind;
import dev.dollhouse.benchmarks.catalog.Product;
import dev.dollhouse.benchmarks.servlet.BodyBuffer;
import jakarta.servlet.ServletException;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.ThreadParams;

/**
 * Times one request for the catalogue page. Output and hit counts are checked before the run, and
 * the number of cards that were rendered during it is checked afterwards.
 */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 6, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(
    value = 1,
    jvmArgsPrepend = {"-Xms1g", "-Xmx1g"})
@SuppressWarnings("NullAway.Init") // JMH fills the states' fields.
public class ThymeleafBenchmark {

  /** Every thread asks for the same products, which never change. */
  @Benchmark
  public BodyBuffer hits(Site site, Reader reader) throws IOException, ServletException {
    site.shop.serve(reader.visitor, reader.products);
    return reader.visitor.body();
  }

  /** Every request shows a new version of each product, so its cached card is superseded. */
  @Benchmark
  public BodyBuffer misses(Site site, Editor editor) throws IOException, ServletException {
    editor.products = Catalog.edited(editor.products);
    site.editedPages.increment();
    site.shop.serve(editor.visitor, editor.products);
    return editor.visitor.body();
  }

  /** The application that all threads share. */
  @State(Scope.Benchmark)
  public static class Site {
    @Param("LOOP")
    public Contestant contestant;

    @Param("100")
    public int cards;

    @Param("560")
    public int cardSize;

    @Param("ASCII")
    public Alphabet alphabet;

    @Param("SPEL")
    public Language language;

    @Param("KEYED")
    public ModelKind model;

    private final LongAdder editedPages = new LongAdder();
    private Catalog catalog;
    private Referee referee;
    private Shop shop;

    @Setup
    public void open(BenchmarkParams run) throws IOException, ServletException {
      catalog = new Catalog(cards, cardSize, alphabet, model);
      referee = new Referee(contestant, language, catalog);
      shop = new Shop(contestant, language, catalog);
      referee.checkHits(shop);
      if (run.getBenchmark().endsWith(".misses")) {
        referee.checkMisses(shop);
      }
    }

    @TearDown
    public void close() {
      shop.close();
      if (contestant.holds(cards) || editedPages.sum() > 0) {
        referee.checkRendered(shop, editedPages.sum() * cards);
      }
    }
  }

  /** A thread that asks for the cached page. */
  @State(Scope.Thread)
  public static class Reader {
    private Visitor visitor;
    private List<Product> products;

    @Setup
    public void load(Site site) {
      visitor = new Visitor(site.language);
      products = site.catalog.page(0);
    }
  }

  /** A thread with products of its own, so that it never hits what another has just rendered. */
  @State(Scope.Thread)
  public static class Editor {
    private Visitor visitor;
    private List<Product> products;

    @Setup
    public void load(Site site, ThreadParams thread) {
      visitor = new Visitor(site.language);
      products = site.catalog.page(thread.getThreadIndex() + 1);
    }
  }
}
