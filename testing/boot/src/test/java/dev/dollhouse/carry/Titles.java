package dev.dollhouse.carry;

import static java.util.concurrent.CompletableFuture.supplyAsync;

import com.google.common.util.concurrent.Futures;
import dev.dollhouse.Codec;
import dev.dollhouse.FragmentCache;
import dev.dollhouse.ValueCache;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.springframework.stereotype.Service;
import org.thymeleaf.ITemplateEngine;
import org.thymeleaf.context.Context;

/** Gets a title in each {@link Way}, and counts how often it is asked. */
@Service("titles")
public class Titles implements AutoCloseable {
  final AtomicInteger calls = new AtomicInteger();

  private final Books books;
  private final FragmentCache cache;
  private final ITemplateEngine templates;
  private final ValueCache<Long, String> values;
  private final ExecutorService pool = Executors.newFixedThreadPool(2);

  public Titles(Books books, FragmentCache cache, ITemplateEngine templates) {
    this.books = books;
    this.cache = cache;
    this.templates = templates;
    this.values = cache.values("inner", Codec.text(), Duration.ofHours(1)).build(books::bySql);
  }

  public String by(Way way, long id) {
    calls.incrementAndGet();
    return switch (way) {
      case CACHED_SQL -> books.cachedBySql(id);
      case CACHED_JPA -> books.cachedByJpa(id);
      case ASYNC_SQL -> books.asyncBySql(id).join();
      case ASYNC_JPA -> books.asyncByJpa(id).join();
      case COMMON_POOL -> supplyAsync(() -> books.bySql(id), ForkJoinPool.commonPool()).join();
      case COMMON_POOL_JPA -> supplyAsync(() -> books.byJpa(id)).join();
      case OWN_POOL -> Futures.getUnchecked(pool.submit(() -> books.bySql(id)));
      case PARALLEL_STREAM -> inParallelStream(id);
      case PLAIN_THREAD -> {
        var task = new FutureTask<>(() -> books.bySql(id));
        new Thread(task).start();
        yield Futures.getUnchecked(task);
      }
      case CACHED_IN_FUTURE -> supplyAsync(() -> books.cachedBySql(id)).join();
      case VALUE_IN_FUTURE -> supplyAsync(() -> values.get(id)).join();
      case LAZY_IN_FUTURE -> supplyAsync(cache.lazy(() -> books.bySql(id))).join();
      case LAZY_OF_VALUE_IN_FUTURE -> supplyAsync(cache.lazy(() -> values.get(id))).join();
      case BLOCK_IN_FUTURE -> supplyAsync(() -> rendered(id)).join();
    };
  }

  private String rendered(long id) {
    return templates
        .process("carry/part", new Context(Locale.ROOT, Map.of("books", books, "id", id)))
        .strip();
  }

  /** The caller works on a stream too, so its half waits, which leaves the query to the pool. */
  private String inParallelStream(long id) {
    Thread caller = Thread.currentThread();
    var title = new CompletableFuture<String>();
    return Stream.of(1, 2)
        .parallel()
        .map(
            half -> {
              if (Thread.currentThread() != caller) {
                title.complete(books.bySql(id));
              }
              return title.join();
            })
        .toList()
        .get(0);
  }

  @Override
  public void close() {
    pool.shutdown();
  }
}
