package com.example.blog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.testservers.Database;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class WalkTest {
  @Test
  void onPostgresAWalkMatchesItsTwinWithATenthOfTheSql() throws IOException {
    try (var blogs = new Twins(Database.postgres())) {
      assertThat(shareOfSql(blogs, new Walk(1, true), 2000)).isLessThanOrEqualTo(0.1);
    }
  }

  /** In a short walk, much of the SQL is for pages that nobody has seen yet. */
  @Test
  void onMariaDbAShortWalkMatchesItsTwin() throws IOException {
    try (var blogs = new Twins(Database.mariadb())) {
      assertThat(shareOfSql(blogs, new Walk(2, true), 500)).isLessThan(0.2);
    }
  }

  @Test
  void onH2AShortWalkMatchesItsTwinAndSoDoesADraftsLife() throws IOException {
    try (var blogs = new Twins(Database.h2())) {
      assertThat(shareOfSql(blogs, new Walk(3, true), 500)).isLessThan(0.2);
      followADraft(blogs);
    }
  }

  private static double shareOfSql(Twins blogs, Walk walk, int steps) throws IOException {
    for (int i = 0; i < steps; i++) {
      blogs.take(walk.next());
    }
    System.out.printf(
        "%d statements against %d%n", blogs.cached.statements(), blogs.uncached.statements());
    return (double) blogs.cached.statements() / blogs.uncached.statements();
  }

  private static void followADraft(Twins blogs) throws IOException {
    assertSeenBy(blogs);
    blogs.take(Walk.save("ann", "/desk/posts", attic(false)));
    assertSeenBy(blogs, "ann");
    blogs.take(Walk.save("ann", "/desk/posts/the-attic", attic(true)));
    assertSeenBy(blogs, "ann", "bob", "reader1", Step.GUEST);
    blogs.take(new Step("reader1", "/posts/the-attic/comments", Map.of("body", "<b>Tiny</b>")));
    assertThat(blogs.take(Step.get("bob", "/posts/the-attic"))).contains("&lt;b&gt;Tiny");
    assertThat(blogs.take(Walk.save("bob", "/desk/posts/the-attic", attic(false))))
        .startsWith("404");
    blogs.take(Walk.save("ann", "/desk/posts/the-attic", attic(false)));
    assertSeenBy(blogs, "ann");
    assertThat(blogs.take(Step.get("ann", "/desk/posts/the-attic"))).contains("Under the roof");
    blogs.take(new Step("ann", "/desk/posts/the-attic/delete", Map.of("sure", "yes")));
    assertSeenBy(blogs);
  }

  private static PostForm attic(boolean published) {
    return new PostForm("The attic", "Up there", "Under the roof", "roofs", published);
  }

  /** Asks twice, so that the second round meets the entries of the first. */
  private static void assertSeenBy(Twins blogs, String... allowed) throws IOException {
    for (int round = 0; round < 2; round++) {
      for (String user : List.of("ann", "bob", "reader1", Step.GUEST)) {
        String reply = blogs.take(Step.get(user, "/posts/the-attic"));
        boolean maySee = List.of(allowed).contains(user);
        assertThat(reply).startsWith(maySee ? "200" : "404");
        assertThat(reply.contains("Under the roof")).isEqualTo(maySee);
        assertThat(blogs.take(Step.get(user, "/tags/roofs")).contains("The attic"))
            .isEqualTo(allowed.length > 1);
      }
      assertThat(blogs.take(Step.get("ann", "/desk")).contains("/desk/posts/the-attic"))
          .isEqualTo(allowed.length > 0);
      assertThat(blogs.take(Step.get("bob", "/desk"))).doesNotContain("/desk/posts/the-attic");
    }
  }
}
