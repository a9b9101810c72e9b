package com.example.blog;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * An endless, seeded series of requests to the sample blog, of which every hundredth is a write.
 * Half of the reads are posts, and the rest are lists. Newer posts and earlier pages are read more.
 * One read in a hundred asks for a draft or a deleted post.
 */
public final class Walk {
  private final Random random;
  private final List<String> users = new ArrayList<>(SampleData.READERS);

  /** The numbers of the published posts, newest first. */
  private final List<Integer> posts = new ArrayList<>();

  /** The numbers of the drafts and the deleted posts. */
  private final List<Integer> hidden = new ArrayList<>();

  private int steps;

  public Walk(long seed, boolean withGuests) {
    this.random = new Random(seed);
    users.addAll(SampleData.AUTHORS);
    users.addAll(Collections.nCopies(withGuests ? 5 : 0, Step.GUEST));
    IntStream.rangeClosed(1, SampleData.POSTS)
        .forEach(number -> place(number, SampleData.isPublished(number)));
  }

  public Step next() {
    return ++steps % 100 == 0 ? write() : read();
  }

  private Step read() {
    String user = SampleData.any(random, users);
    int choice = random.nextInt(100);
    if (choice < 1) {
      return Step.get(user, "/posts/room-" + SampleData.any(random, hidden));
    } else if (choice < 50) {
      return Step.get(user, "/posts/room-" + post());
    } else if (choice < 80) {
      return Step.get(user, "/?page=" + (1 + skewed(5)));
    } else if (choice < 98) {
      return Step.get(user, "/tags/" + SampleData.any(random, SampleData.TAGS));
    }
    return Step.get(SampleData.any(random, SampleData.AUTHORS), "/desk");
  }

  private Step write() {
    int post = post();
    String author = SampleData.authorOf(post);
    int choice = random.nextInt(100);
    if (choice < 55) {
      return new Step(
          SampleData.any(random, SampleData.READERS),
          "/posts/room-" + post + "/comments",
          Map.of("body", SampleData.sentences(random, 2)));
    } else if (choice < 80) {
      return save(post, "/desk/posts/room-" + post, "Room " + post + " at step " + steps);
    } else if (choice < 92) {
      int number = posts.size() + hidden.size() + 1;
      return save(number, "/desk/posts", "Room " + number);
    } else if (choice < 97) {
      return new Step(author, "/desk/name", Map.of("name", author + " <" + steps + ">"));
    }
    place(post, false);
    return new Step(author, "/desk/posts/room-" + post + "/delete", Map.of("sure", "yes"));
  }

  /** One in ten is saved as a draft. */
  private Step save(int number, String path, String title) {
    boolean published = random.nextInt(10) > 0;
    place(number, published);
    return save(SampleData.authorOf(number), path, SampleData.post(random, title, published));
  }

  private void place(Integer number, boolean published) {
    if (!published) {
      posts.remove(number);
      hidden.add(number);
    } else if (!posts.contains(number)) {
      posts.add(0, number);
    }
  }

  static Step save(String author, String path, PostForm post) {
    return new Step(
        author,
        path,
        Map.of(
            "title",
            post.title(),
            "summary",
            post.summary(),
            "body",
            post.body(),
            "tags",
            post.tags(),
            "publish",
            String.valueOf(post.published())));
  }

  private int post() {
    return posts.get(skewed(posts.size()));
  }

  /** Returns an index below a bound, with a chance that falls about as 1 / (index + 1). */
  private int skewed(int bound) {
    return (int) Math.pow(bound + 1, random.nextDouble()) - 1;
  }
}
