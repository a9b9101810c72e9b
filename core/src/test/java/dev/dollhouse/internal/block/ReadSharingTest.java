package dev.dollhouse.internal.block;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.example.library.Library.Processor;
import com.google.common.collect.Iterables;
import com.google.common.util.concurrent.Uninterruptibles;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.dollhouse.FragmentCache;
import dev.dollhouse.internal.read.Operation;
import dev.dollhouse.internal.read.Result;
import dev.dollhouse.internal.read.Source;
import dev.dollhouse.internal.store.Records;
import dev.dollhouse.testservers.Await;
import dev.dollhouse.testservers.Redis;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What a node makes of the reads that others have published. Each {@link #node} is a new one. */
@Tag("slow")
class ReadSharingTest {
  private static final List<String> CALLS = new CopyOnWriteArrayList<>();

  private final Redis redis = Redis.start();
  private final List<CacheFixture> nodes = new ArrayList<>();
  private final AtomicLong now = new AtomicLong(1_900_000_000_000L);

  /** The application's code, as plain data. */
  private record Call(String name) implements Operation {
    @Override
    public Kind kind() {
      return Kind.CODE;
    }

    @Override
    public Object apply(Source source, Object[] arguments) {
      CALLS.add(name);
      return name;
    }

    @Override
    public String describe(List<String> arguments) {
      return name;
    }
  }

  @AfterEach
  void stop() {
    nodes.forEach(CacheFixture::close);
    redis.close();
  }

  /** Makes a call that a text chooses, as {@code th:switch} does. */
  private static String choice(CacheFixture.Use use) throws Exception {
    Result role = use.variable("role");
    use.reads.test(role);
    return role.value().equals("guest") ? "nothing" : use.show(new Call("for " + role.value()));
  }

  /** Reads one variable for each item, so that each size is another way. */
  private static String list(CacheFixture.Use use) {
    Result items = use.reads.items(use.variable("items"));
    return IntStream.range(0, ((List<?>) items.value()).size())
        .mapToObj(i -> use.show(use.reads.item(items, i)))
        .collect(Collectors.joining());
  }

  @Test
  void aNewNodeMakesOnlyTheCallsThatItsRequestWould() {
    CacheFixture old = node();
    List.of("admin", "editor", "guest").forEach(role -> asRole(old, role));

    CacheFixture fresh = node();
    assertThat(asRole(fresh, "guest")).isEmpty();
    assertThat(asRole(fresh, "editor")).containsExactly("for editor");
    assertThat(asRole(fresh, "admin")).containsExactly("for admin");
    assertThat(fresh.renders).hasValue(0);
    assertThat(asRole(node(), "owner")).containsExactly("for owner");
  }

  @Test
  void aNewNodeCanChooseBetweenWaysThatWereWrittenTogether() {
    List<String> roles = List.of("admin", "editor", "guest");
    CacheFixture old = node();
    var rendered = new CountDownLatch(1);
    old.engine
        .store
        .records()
        .callAfterWrites(store -> Uninterruptibles.awaitUninterruptibly(rendered));
    try {
      roles.forEach(
          role -> old.request(old.block("block"), Map.of("role", role), ReadSharingTest::choice));
    } finally {
      rendered.countDown();
    }
    settle(old);

    roles.forEach(this::assertANewNodeHits);
  }

  @Test
  void aCallAfterAHiddenTestIsAllowedOnlyWhileItsEntryHolds() {
    var guard = new AtomicBoolean(true);
    CacheFixture.Body body =
        use -> {
          use.reads.testPresence(Result.hidden(guard.get(), Result.Origin.IGNORED));
          return guard.get() ? use.show(new Call("guarded")) : "nothing";
        };
    request(node(), Map.of(), body);
    CacheFixture fresh = node();
    assertThat(request(fresh, Map.of(), body)).isEqualTo("guarded");
    assertThat(fresh.renders).hasValue(0);

    guard.set(false);
    fresh.cache.invalidate("block");
    settle(fresh);

    assertThat(request(node(), Map.of(), body)).isEqualTo("nothing");
    assertThat(CALLS).isEmpty();
  }

  @Test
  void aRecordThatWasChangedIsNotFollowed() {
    asRole(node(), "admin");
    String key = recordKey();
    int at = new String(redis.bytes("GET", key), ISO_8859_1).indexOf("for admin");
    redis.command("SETRANGE", key, Integer.toString(at), "for pwned");

    CacheFixture fresh = node();
    assertThat(asRole(fresh, "admin")).containsExactly("for admin");
    assertThat(fresh.renders).hasValue(1);
    assertANewNodeHits("admin");
  }

  @Test
  void aRecordIsWrittenAgainAfterTheStoreHasLostEverything() {
    CacheFixture old = node();
    asRole(old, "admin");
    redis.command("FLUSHALL");
    settle(old);
    settle(old);

    asRole(old, "admin");

    assertANewNodeHits("admin");
  }

  @Test
  void aRecordOutlastsItsEntriesButExpires() {
    CacheFixture old = node();
    asRole(old, "admin");
    now.addAndGet(Duration.ofMinutes(90).toMillis());
    asRole(old, "admin");
    now.addAndGet(Duration.ofMinutes(59).toMillis());
    asRole(old, "guest");

    assertANewNodeHits("admin");
    assertThat((Long) redis.command("TTL", recordKey())).isBetween(3600L, 7200L);
  }

  @Test
  void nodesAddToOneRecord() {
    CacheFixture one = node();
    CacheFixture other = node();
    for (int size = 0; size < 20; size++) {
      request(size % 2 == 0 ? one : other, items(size), ReadSharingTest::list);
    }

    CacheFixture fresh = node();
    for (int size = 19; size >= 0; size--) {
      assertThat(request(fresh, items(size), ReadSharingTest::list)).isEqualTo("x".repeat(size));
    }
    assertThat(fresh.renders).hasValue(0);
  }

  @Test
  void aNewNodeLearnsOfALibrarysThreadLocalBeforeItLooksForAnEntry() {
    CacheFixture.Body body =
        use -> {
          use.reads.whole(Result.hidden(new Processor(), Result.Origin.SKIPPED));
          use.recorder.ranUnseenCode();
          return "plan " + Processor.PLAN.get();
        };
    request(node(), Map.of(), body);

    CacheFixture fresh = node();
    assertThat(request(fresh, Map.of(), body)).isEqualTo("plan null");
    assertThat(fresh.renders).hasValue(0);
    Processor.PLAN.set("gold");
    try {
      assertThat(request(node(), Map.of(), body)).isEqualTo("plan gold");
    } finally {
      Processor.PLAN.remove();
    }
  }

  @Test
  void aReadThatCannotLeaveItsNodeCostsOthersOneRender() {
    Operation own = CacheFixture.code("own", arguments -> "text");
    request(node(), Map.of(), use -> use.show(own));

    CacheFixture fresh = node();
    assertThat(request(fresh, Map.of(), use -> use.show(own))).isEqualTo("text");
    assertThat(fresh.renders).hasValue(1);
  }

  private void assertANewNodeHits(String role) {
    CacheFixture fresh = node();
    asRole(fresh, role);
    assertThat(fresh.renders).hasValue(0);
  }

  private static Map<String, ?> items(int size) {
    return Map.of("items", new ArrayList<>(Collections.nCopies(size, "x")));
  }

  private String recordKey() {
    return Iterables.getOnlyElement(
        Iterables.filter(redis.keys(), key -> key.contains(Records.READS)));
  }

  private CacheFixture node() {
    FragmentCache.Builder builder =
        FragmentCache.builder()
            .release("test")
            .store(redis.url())
            .clock(() -> Instant.ofEpochMilli(now.get()));
    Thread thread = Thread.currentThread();
    ClassLoader loader = thread.getContextClassLoader();
    // Otherwise the search at start-up would take the library for a part of the application.
    thread.setContextClassLoader(ClassLoader.getPlatformClassLoader());
    CacheFixture node;
    try {
      node = new CacheFixture(builder);
    } finally {
      thread.setContextClassLoader(loader);
    }
    nodes.add(node);
    settle(node);
    return node;
  }

  /** Returns the calls that the request made. */
  @CanIgnoreReturnValue
  private static List<String> asRole(CacheFixture node, String role) {
    request(node, Map.of("role", role), ReadSharingTest::choice);
    return List.copyOf(CALLS);
  }

  @CanIgnoreReturnValue
  private static String request(
      CacheFixture node, Map<String, ?> variables, CacheFixture.Body body) {
    CALLS.clear();
    String output = node.request(node.block("block"), variables, body);
    settle(node);
    return output;
  }

  private static void settle(CacheFixture node) {
    Await.until("the node has settled", node.engine::settle);
  }
}
