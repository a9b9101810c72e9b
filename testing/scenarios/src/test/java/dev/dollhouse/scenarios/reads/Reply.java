package dev.dollhouse.scenarios.reads;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.scenarios.site.Page;
import java.util.Map;

/** What a request gave with the cache and without, and assertions on the former. */
public record Reply(Work cached, Work uncached) {
  /** A page, and the calls and SQL statements that its view made. */
  public record Work(Page page, Map<String, Integer> calls, long statements) {}

  Reply shows(String html) {
    cached.page().shows(html);
    return this;
  }

  Reply wasHit() {
    cached.page().wasHit();
    return this;
  }

  Reply hadHits(int hits) {
    cached.page().hadHits(hits);
    return this;
  }

  Reply called(String name, int times) {
    assertThat(cached.calls().getOrDefault(name, 0)).as("calls of %s", name).isEqualTo(times);
    return this;
  }

  public Reply madeTheSameCalls() {
    assertThat(cached.calls())
        .as("calls, beside the uncached ones, for the page %s", cached.page().body())
        .isEqualTo(uncached.calls());
    return this;
  }

  Reply ranNoSql() {
    assertThat(cached.statements()).as("SQL statements in the view").isZero();
    return this;
  }
}
