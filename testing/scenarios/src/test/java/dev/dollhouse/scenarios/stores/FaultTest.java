package dev.dollhouse.scenarios.stores;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.scenarios.site.Controller;
import dev.dollhouse.testservers.Await;
import dev.dollhouse.testservers.Memcached;
import dev.dollhouse.testservers.Redis;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/**
 * Two nodes with readers and an editor, while the store goes through every fault. The seed fixes
 * the order and length of the faults and each thread's choices, but not their interleaving.
 */
class FaultTest extends OnStore {
  private static final long SEED = 20300301;
  private static final int ROWS = 30;
  private static final Duration READ_PAUSE = Duration.ofMillis(5);
  private static final Duration EDIT_PAUSE = Duration.ofMillis(100);

  private final Ledger ledger = new Ledger();
  private final Controller controller =
      request -> {
        String id = request.getParameter("id");
        return Map.of("id", id, "version", ledger.version(id));
      };

  @Test
  @Timeout(180)
  void noReaderSeesAnErrorAStrangerAPurgedRowOrALongWait() throws Exception {
    Redis redis = own(Redis.start());
    run(
        redis.url(),
        redis::snapshot,
        Stream.of(Fault.values())
            .map(fault -> new Outage(() -> fault.begin(redis), () -> fault.end(redis)))
            .toList());
  }

  /** Either server may be the one with the purge log. */
  @Test
  @Timeout(180)
  void norOnMemcached() throws Exception {
    Memcached a = own(Memcached.start());
    Memcached b = own(Memcached.start());
    List<Outage> outages = new ArrayList<>();
    for (Memcached server : List.of(a, b)) {
      outages.add(new Outage(server::freeze, server::thaw));
      outages.add(new Outage(server::kill, server::restartEmpty));
    }
    run(a.url() + ',' + b.address(), () -> {}, outages);
  }

  private record Outage(Runnable begin, Runnable end) {}

  private void run(String store, Runnable snapshot, List<Outage> outages) throws Exception {
    var random = new Random(SEED);
    Pair pair = pair(store);
    Baseline baseline = baseline();
    var threads = new ArrayList<Repeater>();
    for (Node node : pair.both()) {
      read(node, "ann", "row/0");
      for (String user : List.of("ann", "ben")) {
        var choices = new Random(random.nextLong());
        Runnable step = () -> baseline.assertPrompt(() -> read(node, user, row(choices)));
        threads.add(own(new Repeater(READ_PAUSE, step)));
      }
    }
    var choices = new Random(random.nextLong());
    Runnable edit = () -> ledger.edit(pair.both().get(choices.nextInt(2)), row(choices));
    threads.add(own(new Repeater(EDIT_PAUSE, edit)));

    var faults = new ArrayList<>(outages);
    Collections.shuffle(faults, random);
    for (Outage fault : faults) {
      awaitEdits(2);
      snapshot.run();
      awaitEdits(2);
      fault.begin.run();
      awaitEdits(random.nextInt(11, 15));
      fault.end.run();
      pair.awaitSharing();
    }
    threads.forEach(Repeater::close);

    pair.settle();
    for (Node node : pair.both()) {
      for (int row = 0; row < ROWS; row++) {
        String id = "row/" + row;
        assertThat(read(node, "ann", id)).as(id).isEqualTo(ledger.version(id));
      }
      node.user("ann").get("stores/account?id=row/0").wasHit();
    }
  }

  /** Returns the older of the two versions that the page shows. */
  private int read(Node node, String user, String id) {
    int oldest = ledger.oldestAllowed(node, id);
    String html = node.user(user).get("stores/account?id=" + id, controller).html();

    String part = id + " v(\\d+) for " + user;
    Matcher page = Pattern.compile(part + " " + part).matcher(html);
    assertThat(page.matches()).as("'%s' shows %s to %s", html, id, user).isTrue();
    int shown = Math.min(Integer.parseInt(page.group(1)), Integer.parseInt(page.group(2)));
    assertThat(shown).as("version in '%s'", html).isGreaterThanOrEqualTo(oldest);
    return shown;
  }

  private void awaitEdits(int more) {
    int wanted = ledger.edits() + more;
    Await.until("the editor has gone on", () -> ledger.edits() >= wanted);
  }

  private static String row(Random random) {
    return "row/" + random.nextInt(ROWS);
  }
}
