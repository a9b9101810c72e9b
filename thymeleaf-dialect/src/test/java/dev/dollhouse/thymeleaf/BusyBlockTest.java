package dev.dollhouse.thymeleaf;

import static dev.dollhouse.thymeleaf.Fixture.TICK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.thymeleaf.Fixture.Language;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A block's reads are compiled after 20,000 lookups, and must still notice every difference. */
class BusyBlockTest {
  private static final int ITEMS = 1000;

  public record Tag(String text, Object weight) {}

  public record Post(String title, Object price, boolean pinned, Tag first, List<Tag> tags) {}

  public static final class Counter {
    private int calls;

    public String of(String title) {
      calls++;
      return "#" + title;
    }
  }

  private final Random random = new Random(7);
  private final Counter counter = new Counter();
  private final Fixture fixture =
      new Fixture(Language.SPEL)
          .page(
              """
              <p th:each="p : ${posts}" cache:ttl="1h" cache:ignore="probe">TICK[[${site}]]
                [[${p.title}]] [[${p.price}]] <b th:if="${p.pinned}">[[${counter.of(p.title)}]]</b>
                <i th:each="t : ${p.tags}" th:class="${t == p.first}">[[${t.text}]] [[${t.weight}]]</i>
              </p>"""
                  .replace("TICK", TICK));

  private static Post usual() {
    List<Tag> tags = new ArrayList<>();
    IntStream.range(0, 12).forEach(i -> tags.add(new Tag("t" + i, i)));
    return new Post("Oak", 5L, true, tags.get(0), tags);
  }

  /** Returns the usual post with one thing changed, which may be in its last read. */
  private Post unusual() {
    Post post = usual();
    List<Tag> tags = post.tags();
    int at = random.nextInt(tags.size());
    switch (random.nextInt(10)) {
      case 0 -> tags.remove(at);
      case 1 -> tags.set(at, new Tag(null, at));
      case 2 -> tags.set(at, new Tag("t" + at, at + 0.5));
      case 3 -> tags.set(at, new Tag("other", at));
      case 4 -> post = new Post("Elm", 5L, true, post.first(), tags);
      case 5 -> post = new Post("Oak", "5 or so", true, post.first(), tags);
      case 6 -> post = new Post("Oak", 5L, false, post.first(), tags);
      case 7 -> post = new Post("Oak", 5L, true, tags.get(at), tags);
      case 8 -> post = new Post("Oak", 5L, true, null, null);
      default -> post = new Post("Oak", 5L, true, post.first(), List.copyOf(tags));
    }
    return post;
  }

  private String render(List<Post> posts, String site) {
    return fixture.render("posts", posts, "site", site, "counter", counter);
  }

  @Test
  void givesWhatThymeleafGivesAndMakesEachCallOnce() {
    for (int round = 0; round < 3; round++) {
      for (int i = 0; i < 25; i++) {
        var unused = render(Collections.nCopies(ITEMS, usual()), "shop");
      }
      List<Post> posts =
          IntStream.range(0, 40).mapToObj(i -> i % 2 == 0 ? usual() : unusual()).toList();
      for (String site : List.of("shop", "blog")) {
        String expected =
            fixture.stock.process(
                "page", fixture.context("posts", posts, "site", site, "counter", new Counter()));
        counter.calls = 0;

        assertThat(render(posts, site)).isEqualTo(expected);
        assertThat(counter.calls).isEqualTo(posts.stream().filter(Post::pinned).count());

        fixture.probe.calls.set(0);
        assertThat(render(posts, site)).isEqualTo(expected);
        assertThat(fixture.probe.calls).hasValue(0);
      }
    }
  }
}
