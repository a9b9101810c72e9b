package dev.dollhouse.scenarios.stores;

import dev.dollhouse.testservers.Await;
import java.util.List;
import java.util.UUID;

/** Two nodes that were given the same store. */
record Pair(Node a, Node b) {
  List<Node> both() {
    return List.of(a, b);
  }

  /** Waits until each node writes to the store and reads from it. */
  void awaitSharing() {
    Await.until("the nodes share entries", () -> a.reaches(b) && b.reaches(a));
  }

  /** Waits until each node has all of the other's purges. */
  void settle() {
    List.of(a, b, a).forEach(Node::settle);
  }

  /** Has both nodes hold a note. */
  void share(String id, String text) {
    a.publish(id, text);
    b.finds(id, text);
  }

  /** Asserts that an entry crosses one way, and a purge of it and of nothing else the other. */
  void assertEntriesAndPurgesCross() {
    String purged = UUID.randomUUID().toString();
    String kept = UUID.randomUUID().toString();
    settle();
    share(purged, "old");
    share(kept, "kept");

    b.cache().invalidate(purged);
    settle();

    a.publish(purged, "new");
    b.finds(purged, "new");
    a.finds(kept, "kept");
  }
}
