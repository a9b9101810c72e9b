package dev.dollhouse.internal.purge;

import static com.google.common.base.Preconditions.checkState;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Ticker;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Random;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Nodes purge, poll, render and look up in a seeded order, against a log that fails, trims, pages
 * and rolls back. Every hit is checked against a plain record of what was purged and when.
 */
class SimulationTest {
  private static final long SECOND = TimeUnit.SECONDS.toNanos(1);

  private final List<PurgeLogReplica> nodes = new ArrayList<>();
  private final List<Order> orders = new ArrayList<>();
  private final List<Render> renders = new ArrayList<>();
  private Random random;
  private long time;
  private int hits;
  private long generation = 1;
  private SortedMap<Long, Purge> log = new TreeMap<>();
  private SortedMap<Long, Purge> snapshot = new TreeMap<>();

  private final Ticker ticker =
      new Ticker() {
        @Override
        public long read() {
          return time;
        }
      };

  /** A purge, and when its node learned that the store had it. */
  private record Order(
      PurgeLogReplica node, String tag, long made, long ticket, AtomicLong accepted) {}

  /** An entry, and the time at which its oldest data was loaded. */
  private record Render(PurgeLogReplica node, Stamp stamp, long loaded) {}

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3, 4, 5, 6, 7, 8})
  void noPurgedEntryIsServed(long seed) {
    random = new Random(seed);
    IntStream.range(0, 3).forEach(i -> nodes.add(new PurgeLogReplica(this::exchange, ticker)));
    for (int step = 0; step < 20_000; step++) {
      time += 1 + random.nextInt(40_000_000);
      int index = random.nextInt(nodes.size());
      PurgeLogReplica node = nodes.get(index);
      int choice = random.nextInt(1000);
      if (choice < 60) {
        purge(node);
      } else if (choice < 300) {
        // Each node in turn is cut off for several seconds.
        if (time / (3 * SECOND) % 5 != index) {
          poll(node);
        }
      } else if (choice < 500) {
        renders.add(
            new Render(node, new Stamp(node.position(), List.of(tag(), tag()), node.tick()), time));
      } else if (choice < 990) {
        lookUp(node);
      } else if (choice == 990) {
        nodes.set(index, new PurgeLogReplica(this::exchange, ticker));
      } else {
        disturb(choice);
      }
    }
    assertThat(hits).as("hits").isGreaterThan(1000);
  }

  private String tag() {
    return "type" + random.nextInt(5) + "/" + random.nextInt(8);
  }

  private void purge(PurgeLogReplica node) {
    String tag = tag();
    Purge purge = random.nextInt(10) == 0 ? Purge.pattern(tag + "*") : Purge.tag(tag);
    orders.add(
        new Order(node, tag, time, node.purge(List.of(purge)), new AtomicLong(Long.MAX_VALUE)));
  }

  private void poll(PurgeLogReplica node) {
    try {
      node.poll();
    } catch (IllegalStateException e) {
      return;
    }
    orders.stream()
        .filter(order -> order.node == node && node.hasReached(order.ticket))
        .forEach(order -> order.accepted.compareAndSet(Long.MAX_VALUE, time));
  }

  private void lookUp(PurgeLogReplica node) {
    if (renders.isEmpty()) {
      return;
    }
    Render render = renders.get(Math.max(0, renders.size() - 1 - random.nextInt(60)));
    Stamp stamp =
        render.node == node
            ? render.stamp
            : new Stamp(render.stamp.position(), render.stamp.tags(), Stamp.LONG_AGO);
    if (node.holds(stamp)) {
      hits++;
      assertThat(orders)
          .filteredOn(order -> order.made > render.loaded && stamp.tags().contains(order.tag))
          .noneMatch(order -> order.node == node || order.accepted.get() < time - SECOND);
      // A block around it, in a request that begins now.
      var outer = new Stamp(node.position(), stamp.tags(), Math.min(stamp.began(), node.tick()));
      if (random.nextInt(10) == 0) {
        renders.add(new Render(node, outer, render.loaded));
      }
    }
  }

  private void disturb(int choice) {
    if (choice == 991) {
      log = new TreeMap<>(snapshot);
      generation++;
    } else if (choice == 992) {
      snapshot = new TreeMap<>(log);
    } else if (!log.isEmpty()) {
      SortedMap<Long, Purge> oldest = log.headMap(random.nextLong(log.lastKey()) + 1);
      SortedMap<Long, Purge> wider =
          PurgeLog.widened(new SharedPurgeLog.Slice(Position.NONE, oldest));
      oldest.clear();
      wider.values().removeAll(log.values());
      log.putAll(wider);
    }
  }

  private SharedPurgeLog.Slice exchange(Position known, Collection<Purge> adding) {
    checkState(random.nextInt(20) > 0, "refused");
    adding.forEach(this::append);
    checkState(random.nextInt(20) > 0, "timed out after it was applied");
    if (random.nextInt(10) == 0 && !log.isEmpty()) {
      // Another node repeats an old purge, perhaps between two pages.
      append(log.get(log.firstKey()));
    }
    SortedMap<Long, Purge> page = new TreeMap<>();
    log.tailMap(known.generation() == generation ? known.sequence() + 1 : 0).entrySet().stream()
        .limit(8)
        .forEach(purge -> page.put(purge.getKey(), purge.getValue()));
    return new SharedPurgeLog.Slice(
        new Position(generation, log.isEmpty() ? 0 : log.lastKey()), page);
  }

  private void append(Purge purge) {
    long sequence = log.isEmpty() ? 1 : log.lastKey() + 1;
    log.values().remove(purge);
    log.put(sequence, purge);
  }
}
