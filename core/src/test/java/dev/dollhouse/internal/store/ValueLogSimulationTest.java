package dev.dollhouse.internal.store;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import dev.dollhouse.internal.purge.Purge;
import dev.dollhouse.internal.purge.PurgeLogReplica;
import dev.dollhouse.internal.purge.Stamp;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Nodes purge, poll and tidy while the store fails, evicts, restarts and comes back with old data.
 * One node's step can run in the middle of another's, so races happen, and the seed fixes them.
 */
@Tag("slow")
class ValueLogSimulationTest {
  private static final String KEY = "dollhouse:shop:{log}";

  private final MapStore store = new MapStore();
  private final List<Node> nodes = new ArrayList<>();
  private final List<Stamp> entries = new ArrayList<>();
  private final List<Stamp> purged = new ArrayList<>();
  private final Set<Node> busy = new HashSet<>();

  /**
   * The nodes that have not polled since old data came back. One of them may be the only node that
   * can notice the loss.
   */
  private final Set<Node> unaware = new HashSet<>();

  private Map<String, byte[]> snapshot = Map.of();
  private Random random;
  private long now;
  private int hits;
  private int checks;

  private static final class Outage extends RuntimeException {}

  private final class Node {
    final long skew = random.nextInt(20);
    final ValueLog log =
        new ValueLog(store, new Blobs(store, 1500), KEY, () -> Instant.ofEpochMilli(now + skew));
    final PurgeLogReplica replica = new PurgeLogReplica(log, null);
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3, 4, 5, 6})
  void noPurgeIsLost(long seed) {
    random = new Random(seed);
    IntStream.range(0, 4).forEach(n -> nodes.add(new Node()));
    store.around = this::upset;

    for (int step = 0; step < 2500; step++) {
      now += 50;
      int chance = random.nextInt(400);
      if (chance == 0) {
        store.values.clear();
      } else if (chance < 12) {
        snapshot = Map.copyOf(store.values);
      } else if (chance < 15) {
        store.values.clear();
        store.values.putAll(snapshot);
        unaware.addAll(nodes);
      } else if (chance < 25 && unaware.isEmpty()) {
        nodes.set(random.nextInt(nodes.size()), new Node());
      }
      step();
    }

    assertThat(checks).isGreaterThan(5000);
    assertThat(hits).isGreaterThan(1000);
  }

  private void upset() {
    int chance = random.nextInt(300);
    if (chance < 5) {
      throw new Outage();
    } else if (chance < 7 && !store.values.isEmpty()) {
      store.values.remove(
          Iterables.get(store.values.keySet(), random.nextInt(store.values.size())));
    } else if (chance < 35) {
      step();
    }
  }

  private void step() {
    Node node = nodes.get(random.nextInt(nodes.size()));
    if (!busy.add(node)) {
      return;
    }
    try {
      switch (random.nextInt(5)) {
        case 0 -> node.log.tidy();
        case 1, 2 -> purge(node);
        default -> poll(node);
      }
    } catch (Outage e) {
      // The node tries something else next time.
    } finally {
      busy.remove(node);
    }
  }

  private void purge(Node node) {
    List<Purge> purges = new ArrayList<>();
    random.ints(random.nextInt(60), 0, 500).forEach(n -> purges.add(Purge.tag("other/" + n)));
    Stamp entry =
        entries.isEmpty()
            ? null
            : entries.remove(entries.size() - 1 - random.nextInt(Math.min(5, entries.size())));
    if (entry != null) {
      purges.add(0, Purge.tag(entry.tags().get(0)));
      node.log.exchange(node.replica.position(), purges);
      purged.add(entry);
    }
  }

  private void poll(Node node) {
    List<Stamp> accepted = unaware.isEmpty() ? List.copyOf(latest(purged)) : List.of();
    node.replica.poll();
    unaware.remove(node);
    for (Stamp entry : accepted) {
      checks++;
      assertThat(holds(node, entry)).as("%s after its purge", entry.tags()).isFalse();
    }
    hits += (int) latest(entries).stream().filter(entry -> holds(node, entry)).count();
    entries.add(new Stamp(node.replica.position(), List.of("entry/" + random.nextLong()), 0));
  }

  private static List<Stamp> latest(List<Stamp> stamps) {
    return stamps.subList(Math.max(0, stamps.size() - 50), stamps.size());
  }

  /** With a stamp of its own, as when the entry is read from the store. */
  private static boolean holds(Node node, Stamp entry) {
    return node.replica.holds(new Stamp(entry.position(), entry.tags(), 0));
  }
}
