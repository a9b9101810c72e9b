package dev.dollhouse.internal.key;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ModelTagsTest {
  record Author(long id) {}

  record Post(long id, Post previous, Author author) {}

  @Test
  void aModelThatIsFirstMetAtTheDepthLimitStillLeadsToItsOwn() {
    List<Post> posts = new ArrayList<>();
    for (int id = 1; id <= 20; id++) {
      posts.add(new Post(id, posts.isEmpty() ? null : posts.get(id - 2), new Author(id)));
    }
    Collections.reverse(posts);
    List<String> authors = IntStream.rangeClosed(1, 20).mapToObj(id -> "author/" + id).toList();

    assertThat(tagsOf(List.of(posts))).as("as one list").containsAll(authors);
    assertThat(tagsOf(posts)).as("one by one").containsAll(authors);
  }

  private static Set<String> tagsOf(List<?> values) {
    Set<String> tags = new HashSet<>();
    values.forEach(new ModelTags(new Shapes(List.of()), tags)::collect);
    return tags;
  }
}
