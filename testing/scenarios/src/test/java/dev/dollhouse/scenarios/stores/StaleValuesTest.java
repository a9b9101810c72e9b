package dev.dollhouse.scenarios.stores;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dollhouse.ValueCache;
import dev.dollhouse.testservers.Await;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;

/** What callers get while a value is refreshed, and while its loader fails. */
class StaleValuesTest extends OnCaches {
  private final Exception outage = new IllegalStateException("The API is down");

  /** Returns a cache whose value of "tea" has just passed its TTL. */
  private ValueCache<Object, String> expired(ValueCache.Builder<String> builder) {
    ValueCache<Object, String> stock = builder.build(source);
    put(stock, "tea", "old");
    source.answers("new");
    clock.advance(TTL);
    return stock;
  }

  private ValueCache.Builder<String> refreshing(String store) {
    return stock(cache(store)).staleWhileRefresh(ofMinutes(10)).executor(background);
  }

  @OnEachStore
  void callersGetTheOldValueWhileOneJobLoadsTheNew(String store) {
    var stock = expired(refreshing(store));

    assertThat(List.of(stock.get("tea"), stock.get("tea"))).containsOnly("old");
    assertThat(source.loads()).isZero();

    assertThat(runBackgroundJobs()).isOne();
    assertThat(source.loads()).isOne();
    assertThat(stock.get("tea")).isEqualTo("new");
    assertThat(runBackgroundJobs()).isZero();
  }

  @OnEachStore
  void theCachesOwnThreadsRefreshByDefault(String store) {
    var stock = expired(stock(cache(store)).staleWhileRefresh(ofMinutes(10)));
    source.holdNext();

    assertThat(stock.get("tea")).isEqualTo("old");
    source.awaitLoads(1);
    assertThat(stock.get("tea")).isEqualTo("old");
    source.release();

    Await.until("the new value", () -> stock.get("tea").equals("new"));
  }

  @OnEachStore
  void pastTheStaleTimeACallerLoadsEvenIfARefreshIsStillQueued(String store) {
    var stock = expired(refreshing(store));
    clock.advance(ofMinutes(10).minusMillis(1));
    assertThat(stock.get("tea")).isEqualTo("old");

    clock.advance(ofMillis(1));

    assertThat(meanwhile(() -> stock.get("tea")).join()).isEqualTo("new");
    assertThat(runBackgroundJobs()).isOne();
    assertThat(source.loads()).isOne();
  }

  @OnEachStore
  void aRefreshThatAFullExecutorRefusesIsAskedForAgain(String store) {
    var full = new AtomicBoolean(true);
    Executor bounded =
        job -> {
          if (full.getAndSet(false)) {
            throw new RejectedExecutionException();
          }
          background.execute(job);
        };
    var stock = expired(refreshing(store).executor(bounded));

    assertThat(List.of(stock.get("tea"), stock.get("tea"))).containsOnly("old");

    assertThat(runBackgroundJobs()).isOne();
    assertThat(stock.get("tea")).isEqualTo("new");
  }

  @OnEachStore
  void aFailedRefreshIsTriedAgainAfterTheRetryInterval(String store) {
    var stock = expired(refreshing(store).retryAfter(ofMinutes(1)));
    source.fails(outage);

    for (int jobs : List.of(1, 0, 1)) {
      assertThat(stock.get("tea")).isEqualTo("old");
      assertThat(runBackgroundJobs()).isEqualTo(jobs);
      clock.advance(Duration.ofSeconds(30));
    }
  }

  @OnEachStore
  void aDeadLoaderIsLeftAloneForFiveMinutes(String store) {
    var stock = expired(stock(cache(store)).staleOnError(ofDays(1)));
    source.fails(outage);
    assertThat(stock.get("tea")).isEqualTo("old");
    source.answers("new");

    clock.advance(ofMinutes(5).minusMillis(1));
    assertThat(stock.get("tea")).isEqualTo("old");
    assertThat(source.loads()).isOne();

    clock.advance(ofMillis(1));
    assertThat(stock.get("tea")).isEqualTo("new");
    assertThat(valueWarnings())
        .singleElement()
        .asString()
        .contains("IllegalStateException", "last good value");
  }

  @OnEachStore
  void nobodyWaitsBehindTheCallerThatTriesADeadLoaderAgain(String store) {
    var stock = expired(stock(cache(store)).staleOnError(ofDays(1)));
    source.fails(outage);
    stock.get("tea");
    clock.advance(ofMinutes(5));
    source.answers("new");
    source.holdNext();
    var retry = meanwhile(() -> stock.get("tea"));
    source.awaitLoads(2);

    assertThat(stock.get("tea")).isEqualTo("old");

    source.release();
    assertThat(retry.join()).isEqualTo("new");
  }

  @OnEachStore
  void theLastGoodValueExpiresAndCanBePurged(String store) {
    var stock = expired(stock(cache(store)).staleOnError(ofMinutes(2)));
    put(stock, "mug", "old");
    source.fails(outage);
    assertThat(stock.get("tea")).isEqualTo("old");

    clock.advance(ofMinutes(2));
    assertThatThrownBy(() -> stock.get("tea")).isSameAs(outage);

    clock.advance(TTL.minusMinutes(2));
    assertThat(stock.get("mug")).isEqualTo("old");
    stock.invalidate("mug");
    assertThatThrownBy(() -> stock.get("mug")).isSameAs(outage);
  }

  @OnEachStore
  void withoutALastGoodValueTheCallerGetsTheLoadersOwnExceptionEvenACheckedOne(String store) {
    var stock = expired(stock(cache(store)).staleOnError(ofDays(1)));

    for (Exception failure : List.of(new IOException("No route"), outage)) {
      source.fails(failure);
      assertThatThrownBy(() -> stock.get("mug")).isSameAs(failure);
      assertThatThrownBy(() -> stock.refresh("tea")).isSameAs(failure);
      assertThat(stock.get("tea")).isEqualTo("old");
    }

    source.answers("new");
    assertThat(stock.get("mug")).isEqualTo("new");
  }

  @OnEachStore
  void aLoadPastItsTimeoutIsInterruptedAndItsResultDropped(String store) {
    // The caller's wait begins only once the loader runs, so it is the loader that times out.
    var threads = new ArrayList<Thread>();
    Executor prompt =
        job -> {
          int before = source.loads();
          source.holdNext();
          threads.add(new Thread(job));
          threads.get(threads.size() - 1).start();
          source.awaitLoads(before + 1);
        };
    var stock =
        expired(stock(cache(store)).staleOnError(ofDays(1)).timeout(ofMillis(20)).executor(prompt));

    assertThat(stock.get("tea")).isEqualTo("old");
    assertThatThrownBy(() -> stock.get("mug"))
        .isInstanceOf(CompletionException.class)
        .hasCauseInstanceOf(TimeoutException.class);

    Await.until("the loads have ended", () -> threads.stream().noneMatch(Thread::isAlive));
    assertThat(source.interruptions()).isEqualTo(2);
    assertThat(stock.get("tea")).isEqualTo("old");
    assertThat(source.loads()).isEqualTo(2);
  }
}
