package dev.dollhouse.carry;

import static org.assertj.core.api.Assertions.assertThat;

import com.github.benmanes.caffeine.cache.Caffeine;
import dev.dollhouse.scenarios.site.Warnings;
import dev.dollhouse.testservers.Database;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.cache.Cache;
import org.springframework.cache.CacheManager;
import org.springframework.cache.caffeine.CaffeineCache;
import org.springframework.cache.caffeine.CaffeineCacheManager;
import org.springframework.cache.concurrent.ConcurrentMapCacheManager;
import org.springframework.cache.support.CompositeCacheManager;
import org.springframework.cache.transaction.AbstractTransactionSupportingCacheManager;
import org.springframework.cache.transaction.TransactionAwareCacheManagerProxy;

/** Entries made from Spring's caches, under each kind of cache manager. */
class SpringCachesTest {
  private static final Duration SPRING_TTL = Duration.ofMinutes(10);

  private final String database = Node.newDatabase();
  private Node node;
  private CachedTitles titles;
  private CacheManager caches;

  enum Manager {
    MAP,
    CAFFEINE,
    COMPOSITE,
    /** It makes its caches on demand, as Redis's does, and they cannot be looked into. */
    OPAQUE,
    TRANSACTION_AWARE,
    TRANSACTION_AWARE_PROXY;

    CacheManager make(Node node) {
      Caffeine<Object, Object> expiring =
          Caffeine.newBuilder()
              .ticker(() -> TimeUnit.MILLISECONDS.toNanos(node.clock.millis()))
              .expireAfterWrite(SPRING_TTL);
      var caffeine = new CaffeineCacheManager();
      caffeine.setCaffeine(expiring);
      caffeine.setAsyncCacheMode(true);
      return switch (this) {
        case MAP -> new ConcurrentMapCacheManager();
        case CAFFEINE -> caffeine;
        case COMPOSITE -> new CompositeCacheManager(new ConcurrentMapCacheManager("x"), caffeine);
        case OPAQUE -> new OnDemand(expiring, false);
        case TRANSACTION_AWARE -> new OnDemand(expiring, true);
        case TRANSACTION_AWARE_PROXY -> new TransactionAwareCacheManagerProxy(caffeine);
      };
    }
  }

  static class OnDemand extends AbstractTransactionSupportingCacheManager {
    private final Caffeine<Object, Object> builder;

    OnDemand(Caffeine<Object, Object> builder, boolean transactionAware) {
      this.builder = builder;
      setTransactionAware(transactionAware);
    }

    @Override
    protected Collection<? extends Cache> loadCaches() {
      return List.of();
    }

    @Override
    protected Cache getMissingCache(String name) {
      return new OwnCache(name, builder);
    }
  }

  static class OwnCache extends CaffeineCache {
    OwnCache(String name, Caffeine<Object, Object> builder) {
      super(name, builder.buildAsync(), true);
    }
  }

  private static Consumer<Node> beans(Function<Node, CacheManager> manager) {
    return made -> {
      made.spring.registerBean(CacheManager.class, () -> manager.apply(made));
      made.spring.register(CachedTitles.Enabled.class, CachedTitles.class);
    };
  }

  private void start(Manager manager) {
    start(manager::make);
  }

  private void start(Function<Node, CacheManager> manager) {
    Warnings.take();
    node = new Node(database, "memory", beans(manager));
    titles = node.spring.getBean(CachedTitles.class);
    caches = node.spring.getBean(CacheManager.class);
  }

  @AfterEach
  void stop() {
    node.close();
    Warnings.assertNone();
  }

  /** A write that the SQL watch does not see, so that only the cache's change can purge. */
  private void setTitleUnseen(String title) {
    Database.execute(database, "update book set title = '" + title + "' where id = 1");
  }

  private List<Supplier<Object>> readers() {
    return List.of(
        () -> titles.get(1),
        () -> titles.getInSync(1),
        () -> titles.getIfWorthIt(1),
        () -> titles.getLater(1).join(),
        () -> titles.getLaterInSync(1).join(),
        () -> caches.getCache("titles").get(1L, () -> node.title(1)));
  }

  @ParameterizedTest
  @EnumSource
  void eachChangeOfTheCachePurgesEachKindOfReader(Manager manager) {
    start(manager);
    List<Consumer<String>> changes =
        List.of(
            title -> titles.evict(1),
            title -> titles.evictFirst(1),
            title -> titles.evictAll(),
            title -> titles.evictAllFirst(),
            title -> titles.put(1, title),
            title -> caches.getCache("titles").put(1L, title),
            title -> caches.getCache("titles").evict(1L),
            title -> caches.getCache("titles").clear());
    int edits = 0;
    for (Supplier<Object> reader : readers()) {
      Node.Entry entry = node.entry(reader);
      entry.shows(titles.get(1));
      for (Consumer<String> change : changes) {
        String title = "Edit " + ++edits;
        setTitleUnseen(title);
        change.accept(title);
        entry.shows(title);
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void aChangeOfAnotherKeyOrCacheLeavesAHit(Manager manager) {
    start(manager);
    Node.Entry entry = node.entry(() -> titles.get(1));
    entry.shows("Emma");

    titles.get(2);
    titles.put(2, "Ulysses");
    titles.evict(2);
    node.setTitle(2, "Ulysses");
    caches.getCache("other").clear();

    entry.hits("Emma");
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "MAP")
  void aValueThatOutlivedItsRowIsShownOnlyUntilItExpires(Manager manager) {
    start(manager);
    int edits = 0;
    for (Supplier<Object> reader : readers()) {
      String old = String.valueOf(reader.get());
      Node.Entry entry = node.entry(reader);
      entry.shows(old);

      node.setTitle(1, "Edit " + ++edits);
      entry.shows(old);
      node.clock.advance(SPRING_TTL);

      entry.shows("Edit " + edits);
      titles.evictAll();
    }
  }

  @ParameterizedTest
  @EnumSource
  void anEntryOutlivesSpringsValueWhileItsRowIsUnchanged(Manager manager) {
    start(manager);
    node.entry(() -> titles.get(2)).shows("Dubliners");
    titles.get(1);
    Node.Entry entry = node.entry(() -> titles.get(1));
    entry.shows("Emma");

    node.clock.advance(SPRING_TTL);
    titles.get(1);
    entry.hits("Emma");
    node.clock.advance(SPRING_TTL);
    node.setTitle(1, "Persuasion");
    if (manager == Manager.MAP) {
      titles.evict(1);
    }

    entry.shows("Persuasion");
  }

  @Test
  void anOutdatedValueThatCannotBeWatchedIsShownForATenthOfItsLag() {
    start(Manager.OPAQUE);
    Node.Entry entry = node.entry(() -> titles.get(1));
    entry.shows("Emma");
    node.setTitle(1, "Persuasion");
    entry.shows("Emma");

    node.clock.advance(Duration.ofSeconds(100));
    entry.shows("Emma");
    ((CaffeineCache) caches.getCache("titles")).getNativeCache().invalidateAll();
    node.clock.advance(Duration.ofSeconds(9));
    entry.hits("Emma");
    node.clock.advance(Duration.ofSeconds(1));

    entry.shows("Persuasion");
  }

  @Test
  void aValueFromNoDatabaseIsShownUntilCaffeineDropsIt() {
    start(Manager.CAFFEINE);
    var rates = new ConcurrentHashMap<>(Map.of("EUR", "1.10"));
    Cache cache = caches.getCache("rates");
    Node.Entry entry = node.entry(() -> cache.get("EUR", () -> rates.get("EUR")));
    entry.shows("1.10");

    rates.put("EUR", "1.20");
    entry.shows("1.10");
    ((CaffeineCache) cache).getNativeCache().invalidateAll();

    entry.shows("1.20");
  }

  @ParameterizedTest
  @EnumSource
  void nullsAndValuesThatAreNotKept(Manager manager) {
    start(manager);
    titles.get(3);
    Node.Entry cachedNull = node.entry(() -> titles.get(3));
    Node.Entry unless = node.entry(() -> titles.getIfWorthIt(4));
    Node.Entry condition = node.entry(() -> titles.getIfWorthIt(2));
    cachedNull.shows("null");
    unless.shows("null");
    condition.shows("Dubliners");

    titles.put(3, "Sanditon");
    node.sql.update("insert into book values (4, 'Exiles', 2)");
    node.setTitle(2, "Ulysses");

    cachedNull.shows("Sanditon");
    unless.shows("Exiles");
    condition.shows("Ulysses");
  }

  @ParameterizedTest
  @EnumSource
  void whatShowedThatAKeyWasMissingIsPurgedByItsFill(Manager manager) {
    start(manager);
    List<BiConsumer<Cache, String>> fills =
        List.of(
            (cache, key) -> cache.put(key, "Sale"),
            (cache, key) -> cache.putIfAbsent(key, "Sale"),
            (cache, key) -> cache.get(key, () -> "Sale"),
            (cache, key) -> {
              assertThat(cache.get(key)).isNull();
              cache.put(key, "Sale");
            });
    for (BiConsumer<Cache, String> fill : fills) {
      String key = "banner" + fills.indexOf(fill);
      Node.Entry entry = node.entry(() -> titles.kept().get(key, String.class));
      entry.shows("null");

      fill.accept(titles.kept(), key);

      entry.shows("Sale");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"TRANSACTION_AWARE", "TRANSACTION_AWARE_PROXY"})
  void aTransactionAwareCachePurgesWhenItChanges(Manager manager) {
    start(manager);
    Node.Entry entry = node.entry(() -> titles.get(1));
    entry.shows("Emma");

    node.transaction.executeWithoutResult(
        status -> {
          titles.put(1, "Mistake");
          status.setRollbackOnly();
        });
    entry.hits("Emma");
    node.transaction.executeWithoutResult(
        status -> {
          titles.put(1, "Persuasion");
          entry.hits("Emma");
        });

    entry.shows("Persuasion");
  }

  @Test
  void resettingAManagerPurges() {
    start(Manager.MAP);
    Node.Entry entry = node.entry(() -> titles.get(1));
    entry.shows("Emma");

    setTitleUnseen("Persuasion");
    ((ConcurrentMapCacheManager) caches).resetCaches();
    entry.shows("Persuasion");
    setTitleUnseen("Sanditon");
    ((ConcurrentMapCacheManager) caches).removeCache("titles");

    entry.shows("Sanditon");
  }

  @Test
  void annotationsAreWatchedUnderAManagerThatKeepsItsCachesInItsOwnWay() {
    start(
        unused ->
            new CacheManager() {
              private final Function<String, Cache> all = new ConcurrentMapCacheManager()::getCache;

              @Override
              public Cache getCache(String name) {
                return all.apply(name);
              }

              @Override
              public Collection<String> getCacheNames() {
                return List.of();
              }
            });
    titles.get(1);
    Node.Entry entry = node.entry(() -> titles.get(1));
    entry.shows("Emma");

    titles.put(1, "Persuasion");

    entry.shows("Persuasion");
  }

  @Test
  void aCacheThatNoEntryHasReadAddsNothingToThePurgeLog() {
    start(Manager.CAFFEINE);
    var before = node.cache.engine().replica().position();

    titles.get(1);
    titles.put(1, "Persuasion");
    titles.evict(1);
    titles.evictAll();
    node.setTitle(1, "Sanditon");

    assertThat(node.cache.engine().replica().position()).isEqualTo(before);
  }

  @ParameterizedTest
  @EnumSource(names = {"MAP", "CAFFEINE", "OPAQUE"})
  void eachNodeShowsWhatItsOwnCacheHolds(Manager manager) {
    String store = Database.h2().newDatabase();
    node = new Node(database, store, beans(manager::make));
    try (var other = new Node(database, store, beans(manager::make))) {
      CachedTitles ours = node.spring.getBean(CachedTitles.class);
      CachedTitles theirs = other.spring.getBean(CachedTitles.class);
      Node.Entry here = node.entry(() -> ours.get(1));
      Node.Entry there = other.entry(() -> theirs.get(1));
      Runnable settle =
          () -> List.of(node, other, node).forEach(each -> each.cache.engine().settle());
      assertThat(List.of(here.get(), there.get())).containsOnly("Emma");
      settle.run();

      node.setTitle(1, "Persuasion");
      ours.evict(1);
      settle.run();
      there.shows("Emma");
      settle.run();

      here.shows("Persuasion");
      settle.run();
      assertThat(there.get()).isEqualTo("Emma");
    }
  }
}
