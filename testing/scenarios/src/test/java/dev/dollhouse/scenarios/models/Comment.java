package dev.dollhouse.scenarios.models;

import java.util.List;

/** A plain object that forms a tree. */
public final class Comment {
  private final String text;
  private final List<Comment> replies;

  public Comment(String text, Comment... replies) {
    this.text = text;
    this.replies = List.of(replies);
  }

  public String getText() {
    return text;
  }

  public List<Comment> getReplies() {
    return replies;
  }
}
