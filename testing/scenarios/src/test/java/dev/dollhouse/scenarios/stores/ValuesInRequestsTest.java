package dev.dollhouse.scenarios.stores;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.Codec;
import dev.dollhouse.ValueCache;
import dev.dollhouse.scenarios.models.Report;
import dev.dollhouse.scenarios.site.Page;
import dev.dollhouse.scenarios.site.Visitor;
import dev.dollhouse.scenarios.site.Warnings;
import dev.dollhouse.servlet.Caching;
import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.security.authentication.TestingAuthenticationToken;
import org.springframework.security.core.context.SecurityContextHolder;

/**
 * What a request adds: one read of each key, a bypass, a tenant, and a user to keep out of values.
 */
class ValuesInRequestsTest extends OnCaches {
  /** The request, where an application's loader might find it. */
  private static final ThreadLocal<HttpServletRequest> CURRENT = new ThreadLocal<>();

  private final AtomicInteger names = new AtomicInteger();
  private final Map<HttpServletRequest, String> askers = new ConcurrentHashMap<>();
  private Node node;

  /** A way in which a loader finds out who is asking. */
  enum Personal {
    USER,
    HEADER,
    SESSION,
    SECURITY_CONTEXT
  }

  private void start(String store) throws Exception {
    node = node(builder -> on(store, builder));
    node.settle();
  }

  private String read(Personal way) {
    return switch (way) {
      case USER -> CURRENT.get().getRemoteUser();
      case HEADER -> CURRENT.get().getHeader("X-Name");
      case SESSION -> (String) CURRENT.get().getSession().getAttribute("name");
      case SECURITY_CONTEXT -> SecurityContextHolder.getContext().getAuthentication().getName();
    };
  }

  private <T> T as(HttpServletRequest request, String name, Supplier<T> work) {
    CURRENT.set(request);
    var context = SecurityContextHolder.createEmptyContext();
    context.setAuthentication(new TestingAuthenticationToken(name, ""));
    SecurityContextHolder.setContext(context);
    try {
      return work.get();
    } finally {
      CURRENT.remove();
      SecurityContextHolder.clearContext();
    }
  }

  /** Runs a job on another thread with the caller's request and user, and waits for it. */
  private void handOver(Runnable job) {
    HttpServletRequest request = CURRENT.get();
    String name = askers.get(request);
    meanwhile(
            () ->
                as(
                    request,
                    name,
                    () -> {
                      job.run();
                      return true;
                    }))
        .join();
  }

  /** Shows what the work gives in a block that all visitors would share. */
  private Page inBlock(String name, Supplier<String> work) {
    return node.user(name)
        .header("X-Name", name)
        .session("name", name)
        .get(
            "stores/value",
            request -> {
              askers.put(request, name);
              return Map.of("report", new Report("stock", () -> as(request, name, work)));
            });
  }

  private static Page inController(Visitor visitor, Function<HttpServletRequest, String> work) {
    return visitor.get("stores/page", request -> Map.of("text", work.apply(request)));
  }

  private ValueCache.Builder<String> another() {
    node.cache().clear();
    node.settle();
    return node.cache().values("personal-" + names.incrementAndGet(), Codec.text(), TTL);
  }

  private void assertWarned(Personal way) {
    assertThat(Warnings.take())
        .as(way.name())
        .filteredOn(line -> line.contains("personal-" + names + " "))
        .singleElement()
        .asString()
        .contains("user or request", "in the key");
  }

  @OnEachStore
  void aLoaderThatReadsTheVisitorIsNotSharedAndNorIsTheBlockAroundIt(String store)
      throws Exception {
    start(store);
    for (Personal way : Personal.values()) {
      for (boolean timed : List.of(false, true)) {
        var builder = timed ? another().timeout(TTL).executor(this::handOver) : another();
        ValueCache<Object, String> greeting = builder.build(key -> read(way));

        inBlock("ann", () -> greeting.get("me")).shows("ann");
        inBlock("ben", () -> greeting.get("me")).shows("ben");

        assertWarned(way);
      }
    }
  }

  @OnEachStore
  void aBackgroundRefreshThatReadsTheVisitorIsDropped(String store) throws Exception {
    start(store);
    for (Personal way : Personal.values()) {
      ValueCache<Object, String> greeting =
          another().staleWhileRefresh(TTL).executor(this::handOver).build(key -> read(way));
      put(greeting, "me", "everyone");
      clock.advance(TTL);

      inBlock("ann", () -> greeting.get("me")).shows("everyone");
      inBlock("ben", () -> greeting.get("me")).shows("everyone");

      assertThat(greeting.get("me")).isEqualTo("everyone");
      assertWarned(way);
    }
  }

  @Test
  void aTimedLoaderThatFindsNoUserOnTheCachesThreadRunsAgainOnTheCallers() throws Exception {
    start("memory");
    ValueCache<Object, String> greeting =
        another().timeout(TTL).build(key -> read(Personal.SECURITY_CONTEXT));

    inBlock("ann", () -> greeting.get("me")).shows("ann");
    inBlock("ben", () -> greeting.get("me")).shows("ben");

    assertWarned(Personal.SECURITY_CONTEXT);
  }

  @Test
  void whoeverWaitedForAnothersPersonalLoadGetsTheirOwn() throws Exception {
    start("memory");
    ValueCache<Object, String> greeting =
        another().build(key -> source.apply(key) + read(Personal.SECURITY_CONTEXT));
    source.holdNext();
    var calls =
        Stream.of("ann", "ben")
            .map(name -> meanwhile(() -> as(null, name, () -> greeting.get("me"))))
            .toList();

    source.release();

    assertThat(calls).map(CompletableFuture::join).containsExactly("oldann", "oldben");
  }

  @OnEachStore
  void aRequestReadsAKeyOnceUnlessItChangesItItself(String store) throws Exception {
    start(store);
    ValueCache<Object, byte[]> stock =
        node.cache()
            .values("stock", Codec.bytes(), TTL)
            .build(key -> source.apply(key).getBytes(UTF_8));

    inController(
            node.guest(),
            request -> {
              byte[] first = stock.get("tea");
              source.answers("new");
              meanwhile(() -> stock.invalidate("tea")).join();
              clock.advance(TTL);
              assertThat(stock.get("tea")).isSameAs(first);
              assertThat(stock.getAll(List.of("tea")).get("tea")).isSameAs(first);

              stock.invalidate("tea");
              return new String(stock.get("tea"), UTF_8);
            })
        .shows("new");

    stock.get("tea")[0] = 'x';
    assertThat(stock.get("tea")).asString(UTF_8).isEqualTo("new");
  }

  @OnEachStore
  void aBypassedRequestNeitherReadsNorWrites(String store) throws Exception {
    start(store);
    ValueCache<Object, String> stock = stock(node.cache()).build(source);
    stock.get("tea");
    source.answers("draft");

    inController(
            node.guest(),
            request -> {
              Caching.of(request).bypass();
              return stock.get("tea") + stock.get("mug");
            })
        .shows("draftdraft");

    source.answers("new");
    assertThat(stock.getAll(List.of("tea", "mug")).values()).containsExactly("old", "new");
  }

  @Test
  void aTenantThatComesFromTheRequestIsInTheKey() throws Exception {
    node =
        node(
            builder ->
                on("memory", builder).partForAll("tenant", request -> request.header("X-Tenant")));
    ValueCache<Object, String> stock = stock(node.cache()).build(source);

    for (String tenant : List.of("north", "south", "north")) {
      source.answers(tenant);
      inController(node.guest().header("X-Tenant", tenant), request -> stock.get("tea"))
          .shows(tenant);
    }

    assertThat(source.loads()).isEqualTo(2);
  }
}
