package com.example.blog;

import java.time.LocalDate;
import java.util.List;

/** A post with its author's name. */
public record Post(
    long id,
    String slug,
    String title,
    String summary,
    String body,
    boolean published,
    LocalDate written,
    long views,
    String author,
    String authorName) {
  public List<String> paragraphs() {
    return body.lines().filter(line -> !line.isBlank()).toList();
  }
}
