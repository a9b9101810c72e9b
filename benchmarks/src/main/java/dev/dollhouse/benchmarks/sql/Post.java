package dev.dollhouse.benchmarks.sql;

/** A row of {@link Posts}, as a plain bean. */
public final class Post {
  private final int id;
  private final String title;
  private final int likes;

  Post(int id, String title, int likes) {
    this.id = id;
    this.title = title;
    this.likes = likes;
  }

  public int getId() {
    return id;
  }

  public String getTitle() {
    return title;
  }

  public int getLikes() {
    return likes;
  }
}
