package com.example.blog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.report.BlockReport;
import dev.dollhouse.testservers.Database;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class NewNodeTest {
  @Test
  void aNewNodeRendersNoBlockThatAnotherHasStored() throws IOException {
    String database = Schema.createIn(Database.h2());
    String store = "dollhouse.store=" + Database.h2().newDatabase();
    List<String> expected;
    int port;
    try (var first = new RunningBlog(database, true, store)) {
      port = first.port();
      visit(first);
      expected = visit(first);
    }
    // The port is part of the keys, so the new node reuses it. Behind a load balancer, all nodes
    // see the same port.
    try (var second = new RunningBlog(database, true, store, "server.port=" + port)) {
      assertThat(visit(second)).isEqualTo(expected).allMatch(page -> page.startsWith("200"));
      List<BlockReport> blocks = second.report().blocks();
      assertThat(blocks).anyMatch(block -> block.hits() > 0);
      assertThat(blocks).filteredOn(block -> block.misses() > 0).isEmpty();
    }
  }

  private static List<String> visit(RunningBlog blog) throws IOException {
    List<String> pages = new ArrayList<>();
    for (String user : List.of(Step.GUEST, "ann", "reader1")) {
      for (String path : List.of("/", "/posts/room-1", "/tags/" + SampleData.TAGS.get(0))) {
        pages.add(blog.take(Step.get(user, path)));
      }
    }
    return pages;
  }
}
