package dev.dollhouse.internal.store;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import dev.dollhouse.internal.purge.Position;
import dev.dollhouse.internal.purge.Purge;
import dev.dollhouse.internal.purge.ScheduleEntry;
import dev.dollhouse.internal.purge.ScheduleStore;
import dev.dollhouse.spi.RemoteStore;
import dev.dollhouse.testservers.Await;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The further tests for a store that nodes share. */
abstract class SharedStoreContract extends StoreContract {
  private final List<Store> others = new ArrayList<>();
  protected Backend backend;

  /** Connects once more to this test's server. */
  protected abstract RemoteStore connect(String namespace);

  private Backend backendIn(String name) {
    return new Backend(
        connect(name), true, new StoreContext(name, 0, () -> Instant.ofEpochMilli(now)));
  }

  /** New for each test, since some share a server. */
  protected String namespace;

  @Override
  protected Store open() {
    namespace = "n" + UUID.randomUUID();
    backend = backendIn(namespace);
    return share(backend);
  }

  private SharedStore share(Backend server) {
    var shared =
        new SharedStore(new MemoryStore(64 << 20, now), server, () -> Instant.ofEpochMilli(now));
    shared.exchange(Position.NONE, List.of());
    return shared;
  }

  protected Store otherNode(String inNamespace) {
    others.add(share(backendIn(inNamespace)));
    return Iterables.getLast(others);
  }

  @AfterEach
  void closeOtherNodes() {
    others.forEach(Store::close);
    others.clear();
  }

  @Override
  protected Entry[] find(long time, Entry... wanted) {
    return fetch(
        time,
        Arrays.stream(wanted)
            .map(entry -> new Store.Address(entry.key(), entry.version()))
            .toList());
  }

  /** Asks until a read ends in time, since a busy machine may exceed a request's budget. */
  private Entry[] fetch(long time, List<Store.Address> addresses) {
    assertThat(store.flush(Duration.ofSeconds(30))).isTrue();
    var found = new AtomicReference<Entry[]>();
    Await.until(
        "a read within its budget",
        () -> {
          var budget = new Budget();
          found.set(store.getRemote(BLOCK, addresses, time, budget));
          return addresses.isEmpty() || (budget.trips() == 1 && !budget.next().isZero());
        });
    return found.get();
  }

  @Test
  void anotherVersionIsAMiss() {
    store.put(entry("a", "text"), now);
    assertThat(fetch(now, List.of(new Store.Address(key("a"), key("edited"))))).containsOnlyNulls();
  }

  @Test
  void aRecordIsReplacedOnlyIfItIsAsExpectedAndOutlivesAClear() {
    String key = backend.keys().of(BLOCK, key(namespace).toString());
    Duration ttl = Duration.ofMinutes(1);

    assertThat(backend.replace(key, new byte[] {1}, new byte[] {2}, ttl)).isFalse();
    assertThat(backend.replace(key, null, new byte[] {1}, ttl)).isTrue();
    assertThat(backend.replace(key, null, new byte[] {2}, ttl)).isFalse();
    assertThat(backend.replace(key, new byte[] {2}, new byte[] {3}, ttl)).isFalse();
    assertThat(backend.replace(key, new byte[] {1}, new byte[] {4}, ttl)).isTrue();
    append(Purge.ALL);
    tidy();

    assertThat(backend.getAll(List.of(key))).containsExactly(new byte[] {4});
  }

  @Test
  void aLocalEntryStaysOnItsNode() {
    Entry entry = entry("kept", "text");
    store.putLocal(entry, now);
    assertThat(find(now, entry)).containsOnlyNulls();
    assertThat(store.getLocal(entry.key(), now)).isSameAs(entry);
  }

  @Test
  void namespacesHaveTheirOwnLogs() {
    append(Purge.ALL);
    assertThat(
            otherNode(namespace.toUpperCase(Locale.ROOT))
                .exchange(Position.NONE, List.of())
                .purges())
        .isEmpty();
  }

  @Test
  void concurrentPurgesAllGetAPosition() {
    IntStream.range(0, 100)
        .parallel()
        .forEach(i -> backend.log().exchange(Position.NONE, List.of(Purge.tag("t" + i))));
    assertThat(after(Position.NONE)).hasSize(100);
  }

  @Test
  void aLogThatIsBehindANodeGetsANewGeneration() {
    Position head = append(Purge.tag("a"));
    var ahead = new Position(head.generation(), head.sequence() + 1);
    assertThat(store.exchange(ahead, List.of(Purge.tag("b"))).head().generation())
        .isNotEqualTo(head.generation());
  }

  private ScheduleEntry plan(UUID id, ScheduleEntry.State state) {
    return new ScheduleEntry(id, now + 60_000, state, List.of(Purge.tag("椅/1"), Purge.ALL));
  }

  @Test
  void theScheduleIsListedOnlyWhenItHasChanged() {
    ScheduleEntry set = plan(UUID.randomUUID(), ScheduleEntry.State.SET);
    ScheduleEntry fired = plan(set.id(), ScheduleEntry.State.FIRED);
    ScheduleStore other = otherNode(namespace).sharing().scheduleStore();
    assertThat(other.revise(0, List.of(), List.of(), now)).isNull();

    long first = store.sharing().scheduleStore().revise(0, List.of(set), List.of(), now).version();

    assertThat(other.revise(0, List.of(), List.of(), now).entries()).containsExactly(set);
    assertThat(other.revise(first, List.of(), List.of(), now)).isNull();

    long second = other.revise(first, List.of(fired), List.of(set), now).version();

    assertThat(store.sharing().scheduleStore().revise(first, List.of(), List.of(), now).entries())
        .containsExactly(fired);
    ScheduleStore.Listing emptied = other.revise(second, List.of(), List.of(fired), now);
    assertThat(emptied.entries()).isEmpty();
    assertThat(emptied.version()).isZero();
  }

  @Test
  void aPurgeThatTwoNodesScheduleIsKeptOnceAndInItsNamespaceAlone() {
    ScheduleEntry plan = plan(UUID.randomUUID(), ScheduleEntry.State.SET);
    store.sharing().scheduleStore().revise(0, List.of(plan), List.of(), now);

    assertThat(
            otherNode(namespace)
                .sharing()
                .scheduleStore()
                .revise(0, List.of(plan), List.of(), now)
                .entries())
        .containsExactly(plan);
    assertThat(
            otherNode(namespace.toUpperCase(Locale.ROOT))
                .sharing()
                .scheduleStore()
                .revise(0, List.of(), List.of(), now))
        .isNull();
  }

  protected void tidy() {
    assertThat(store.flush(Duration.ofSeconds(30))).isTrue();
    Await.until("a sweep with nothing left to do", () -> !((SharedStore) store).writeQueue.tidy());
  }
}
