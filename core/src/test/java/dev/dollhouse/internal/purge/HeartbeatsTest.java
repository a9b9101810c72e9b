package dev.dollhouse.internal.purge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Ticker;
import dev.dollhouse.internal.settings.StoreChoice;
import dev.dollhouse.internal.store.MemoryStore;
import dev.dollhouse.internal.store.SharedStore;
import dev.dollhouse.internal.store.StoreContext;
import dev.dollhouse.testservers.Database;
import dev.dollhouse.testservers.Redis;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Nodes on a real server and a fake clock. One that is cut off or killed just stops polling. */
class HeartbeatsTest {
  @TestInstance(TestInstance.Lifecycle.PER_CLASS)
  abstract static class Contract {
    private static final long STEP = 200;

    private SharedStore store;
    private long millis = 1_900_000_000_000L;

    abstract String url();

    @BeforeEach
    void open() {
      var backend =
          StoreChoice.of(url())
              .backend(new StoreContext("n" + UUID.randomUUID(), 1 << 20, InstantSource.system()));
      store = new SharedStore(new MemoryStore(1 << 20, 0), backend, InstantSource.system());
    }

    @AfterEach
    void close() {
      store.close();
    }

    final class Node extends Ticker implements NodeStore {
      final NodeStore records = store.sharing().nodeStore();
      final PurgeLogReplica replica = new PurgeLogReplica(store, this);
      final Heartbeats heartbeats;

      /** While set, writes fail and are collected here. */
      @Nullable List<Runnable> heldUp;

      /** While set, what every read gives. */
      @Nullable List<byte[]> stale;

      /** Takes how far its clock is ahead, in milliseconds. */
      Node(long skew) {
        heartbeats = new Heartbeats(this, replica, millis + skew);
        heartbeats.poll();
      }

      @Override
      public long read() {
        return millis * 1_000_000;
      }

      @Override
      public List<byte[]> getAll(List<String> names) {
        return stale != null ? stale : records.getAll(names);
      }

      @Override
      public boolean replace(String name, byte[] expected, byte[] value, Duration ttl) {
        if (heldUp != null) {
          heldUp.add(() -> records.replace(name, expected, value, ttl));
          throw new IllegalStateException("timed out");
        }
        return records.replace(name, expected, value, ttl);
      }

      boolean serves(Stamp entry) {
        return replica.holds(entry);
      }

      Stamp entry(String tag) {
        return new Stamp(replica.position(), List.of(tag), Stamp.LONG_AGO);
      }
    }

    /** Lets time pass, in which only these nodes reach the store. */
    void run(long duration, Node... nodes) {
      for (long left = duration; left > 0; left -= STEP) {
        millis += STEP;
        for (Node node : nodes) {
          node.heartbeats.poll();
        }
      }
    }

    @ParameterizedTest
    @ValueSource(longs = {0, 3_600_000, -3_600_000})
    void aPurgeHoldsWithinASecondThoughItsNodeIsCutOff(long skew) {
      Node a = new Node(0);
      Node b = new Node(skew);
      run(1000, a, b);
      Stamp tea = a.entry("tea");
      Stamp jam = a.entry("jam");
      assertThat(List.of(a, b)).allMatch(node -> node.serves(tea));

      b.replica.purge(List.of(Purge.tag("tea")));
      run(1000, a);
      millis++;
      assertThat(a.serves(tea)).isFalse();

      run(400, a, b);
      assertThat(a.serves(tea)).isFalse();
      assertThat(a.serves(jam)).isTrue();
    }

    @Test
    void aNodeThatIsKilledCountsAsAClear() {
      Node a = new Node(0);
      Node killed = new Node(0);
      Stamp tea = a.entry("tea");
      run(10_600, a);
      assertThat(a.serves(tea)).isFalse();

      Stamp fresh = a.entry("tea");
      assertThat(List.of(a, new Node(0))).allMatch(node -> node.serves(fresh));
      // It was only cut off after all.
      killed.replica.purge(List.of(Purge.tag("tea")));
      run(200, killed, a);
      assertThat(a.serves(fresh)).isFalse();
    }

    @Test
    void theNextNodeToStartTrustsNothingThatTheKilledOneLeft() {
      Stamp tea = new Node(0).entry("tea");
      millis += 1001;
      Node next = new Node(0);
      for (int i = 0; i < 53; i++) {
        assertThat(next.serves(tea)).isFalse();
        run(STEP, next);
      }
      assertThat(next.serves(next.entry("tea"))).isTrue();
    }

    @Test
    void aRollingDeployKeepsTheCacheAtEveryMoment() {
      Node old = new Node(0);
      Stamp tea = old.entry("tea");
      Node next = new Node(0);
      assertThat(next.serves(tea)).isTrue();
      old.heartbeats.leave();
      for (int i = 0; i < 53; i++) {
        run(STEP, next);
        assertThat(next.serves(tea)).isTrue();
      }
      next.heartbeats.leave();
      millis += 60_000;
      assertThat(new Node(0).serves(tea)).isTrue();
    }

    @Test
    void anOutageThatEveryNodeOutlivesKeepsTheCache() {
      Node a = new Node(0);
      Node b = new Node(0);
      Stamp tea = a.entry("tea");
      millis += 60_000;
      run(3000, a);
      run(400, a, b);
      assertThat(List.of(a, b)).allMatch(node -> node.serves(tea));
    }

    @Test
    void aHeartbeatThatArrivesLateVouchesForNothingNew() {
      Node a = new Node(0);
      Node b = new Node(0);
      run(400, a, b);
      Stamp tea = a.entry("tea");
      b.heldUp = new ArrayList<>();
      assertThatThrownBy(() -> run(STEP, b)).hasMessage("timed out");
      run(2000, a);

      b.heldUp.forEach(Runnable::run);
      run(STEP, a);
      assertThat(a.serves(tea)).isFalse();
    }

    @Test
    void aReadFromALaggingReplicaIsNoLostWrite() {
      Node a = new Node(0);
      Stamp tea = a.entry("tea");
      a.stale = a.getAll(List.of("list", new String(a.getAll(List.of("list")).get(0), UTF_8)));
      run(600, a);
      assertThat(a.serves(tea)).isTrue();
    }

    @Test
    void aStoreThatHasLostWritesCountsAsAClear() {
      Node a = new Node(0);
      Stamp tea = a.entry("tea");
      String name = new String(a.getAll(List.of("list")).get(0), UTF_8);
      byte[] older = a.getAll(List.of(name)).get(0);
      run(STEP, a);

      assertThat(a.replace(name, a.getAll(List.of(name)).get(0), older, Duration.ofDays(1)))
          .isTrue();
      run(STEP, a);
      assertThat(a.serves(tea)).isFalse();
      assertThat(a.serves(a.entry("tea"))).isTrue();
    }
  }

  @Nested
  @Tag("slow")
  class OnRedis extends Contract {
    @AutoClose final Redis redis = Redis.start();

    @Override
    String url() {
      return redis.url();
    }
  }

  @Nested
  @Tag("slow")
  class OnPostgres extends Contract {
    private final String url = Database.postgres().newDatabase();

    @Override
    String url() {
      return url;
    }
  }

  @Nested
  @Tag("slow")
  class OnMariaDb extends Contract {
    private final String url = Database.mariadb().newDatabase();

    @Override
    String url() {
      return url;
    }
  }

  @Nested
  class OnH2 extends Contract {
    private final String url = Database.h2().newDatabase();

    @Override
    String url() {
      return url;
    }
  }
}
