package com.example.blog;

import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What an author can edit. Commas separate the tags. */
public record PostForm(
    String title, String summary, String body, String tags, @Nullable Boolean publish) {
  static final PostForm EMPTY = new PostForm("", "", "", "", false);

  static PostForm of(Article article) {
    Post post = article.post();
    return new PostForm(
        post.title(),
        post.summary(),
        post.body(),
        String.join(", ", article.tags()),
        post.published());
  }

  /** A browser sends nothing for a box that is not ticked. */
  public boolean published() {
    return Boolean.TRUE.equals(publish);
  }

  List<String> tagNames() {
    return Stream.of(tags.split(","))
        .map(PostForm::slugOf)
        .filter(name -> !name.isEmpty())
        .distinct()
        .toList();
  }

  /** Returns the words of a text, in lower case with dashes between them. */
  static String slugOf(String text) {
    return text.toLowerCase(Locale.ROOT)
        .replaceAll("[^\\p{L}\\p{N}]+", "-")
        .replaceAll("^-|-$", "");
  }

  boolean isValid() {
    return Stream.of(title, summary, body, tags).allMatch(Objects::nonNull)
        && !slugOf(title).isEmpty()
        && title.length() <= 100
        && summary.length() <= 500
        && body.length() <= 20_000
        && tags.length() <= 100;
  }
}
