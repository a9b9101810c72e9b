package dev.dollhouse.internal.cdn;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Ticker;
import dev.dollhouse.internal.purge.NodeStore;
import dev.dollhouse.internal.purge.Purge;
import dev.dollhouse.internal.purge.PurgeLog;
import dev.dollhouse.internal.purge.PurgeLogReplica;
import dev.dollhouse.internal.store.Secrets;
import dev.dollhouse.spi.Cdn;
import dev.dollhouse.testservers.CdnStandIn;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Nodes on one store and a fake clock. The test's thread does the work of all their threads. */
final class Fleet {
  private static final Duration STEP = Duration.ofMillis(50);

  final CdnTags tags = new CdnTags("shop");
  final Ticker ticker =
      new Ticker() {
        @Override
        public long read() {
          return nanos;
        }
      };

  private final List<Node> running = new ArrayList<>();
  private PurgeLog log = new PurgeLog();
  private NodeStore records = new LocalNodeStore();
  private boolean storeIsDown;
  private long nanos;

  long millis() {
    return TimeUnit.NANOSECONDS.toMillis(nanos);
  }

  Node start(String release, Cdn cdn) {
    return start(release, "common", cdn);
  }

  Node start(String release, String cdns, Cdn cdn) {
    var node = new Node(release, cdns, cdn);
    running.add(node);
    node.step();
    return node;
  }

  void run(Duration time) {
    for (long left = time.dividedBy(STEP); left > 0; left--) {
      nanos += STEP.toNanos();
      running.forEach(Node::step);
    }
  }

  void runSeconds(int seconds) {
    run(Duration.ofSeconds(seconds));
  }

  void loseLog() {
    log = new PurgeLog();
  }

  void loseRecord() {
    records = new LocalNodeStore();
  }

  void setStoreDown(boolean down) {
    storeIsDown = down;
  }

  /** Returns the tag that every page has. */
  String all() {
    return tags.ofPurges(List.of(Purge.ALL), topic -> true, 1).get(0);
  }

  final class Node implements NodeStore {
    final PurgeLogReplica replica =
        new PurgeLogReplica((known, adding) -> log.exchange(known, adding), ticker);
    final CdnCoordinator coordinator;
    final CdnSender sender;

    private Node(String release, String cdns, Cdn cdn) {
      coordinator = new CdnCoordinator(this, release, cdns, ticker);
      sender =
          new CdnSender(
              "the CDN",
              cdn,
              new Secrets(List.of(CdnStandIn.TOKEN)),
              new CdnSender.Context(replica, coordinator, tags, ticker));
    }

    private void step() {
      if (!storeIsDown) {
        replica.poll();
        coordinator.poll();
      }
      sender.step();
    }

    /** Hands a page to the CDN, and returns its tags there. */
    List<String> share(String... ofPage) {
      PageTags page = tags.ofPage(List.of(ofPage), 300);
      if (!coordinator.hasPublished(page.topics())) {
        coordinator.poll();
      }
      assertThat(coordinator.hasPublished(page.topics())).isTrue();
      return page.tags();
    }

    void purge(String tag) {
      replica.purge(List.of(Purge.tag(tag)));
    }

    void stop() {
      coordinator.leave();
      die();
    }

    void die() {
      running.remove(this);
    }

    @Override
    public List<byte[]> getAll(List<String> names) {
      return records.getAll(names);
    }

    @Override
    public boolean replace(String name, byte[] expected, byte[] value, Duration ttl) {
      return records.replace(name, expected, value, ttl);
    }
  }
}
