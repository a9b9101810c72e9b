package com.example.blog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.testservers.Database;
import java.io.IOException;

/** The blog, and the same blog with the cache off. Each request goes to both. */
final class Twins implements AutoCloseable {
  final RunningBlog cached;
  final RunningBlog uncached;

  Twins(Database server) throws IOException {
    cached = new RunningBlog(server, true);
    uncached = new RunningBlog(server, false);
  }

  /** Sends a request to both blogs, asserts that their replies are equal, and returns the reply. */
  String take(Step step) throws IOException {
    String expected = uncached.take(step);
    assertThat(cached.take(step)).as("%s", step).isEqualTo(expected);
    assertThat(expected).as("%s", step).matches("(?s)(200|302|404) .*");
    return expected;
  }

  @Override
  public void close() {
    cached.close();
    uncached.close();
  }
}
