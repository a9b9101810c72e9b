package com.example.blog;

import java.time.Clock;
import java.time.LocalDate;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.web.server.ResponseStatusException;

/**
 * All changes to the blog. None of them calls the cache: each commit purges the entries that read
 * its rows.
 */
@Service
@Transactional
public class Writing {
  private final PostMapper posts;
  private final TagMapper tags;
  private final CommentMapper comments;
  private final AccountMapper accounts;
  private final Clock clock;

  public Writing(
      PostMapper posts,
      TagMapper tags,
      CommentMapper comments,
      AccountMapper accounts,
      Clock clock) {
    this.posts = posts;
    this.tags = tags;
    this.comments = comments;
    this.accounts = accounts;
    this.clock = clock;
  }

  /** Adds a post, and returns its slug. */
  public String create(String author, PostForm form) {
    check(form.isValid());
    String words = PostForm.slugOf(form.title());
    String slug = words;
    for (int number = 2; posts.find(slug).isPresent(); number++) {
      slug = words + '-' + number;
    }
    posts.insert(slug, form, LocalDate.now(clock), author);
    addTags(own(author, slug), form);
    return slug;
  }

  public void edit(String author, String slug, PostForm form) {
    check(form.isValid());
    Post post = own(author, slug);
    posts.update(post.id(), form);
    tags.deleteAllOf(post.id());
    addTags(post, form);
  }

  private void addTags(Post post, PostForm form) {
    form.tagNames().forEach(name -> tags.insert(post.id(), name));
  }

  public void delete(String author, String slug) {
    posts.delete(own(author, slug).id());
  }

  private Post own(String author, String slug) {
    return posts
        .find(slug)
        .filter(post -> post.author().equals(author))
        .orElseThrow(Reading::notFound);
  }

  public void comment(String author, String slug, String body) {
    check(!body.isBlank() && body.length() <= 2000);
    Post post = posts.find(slug).filter(Post::published).orElseThrow(Reading::notFound);
    comments.insert(post.id(), author, body, LocalDate.now(clock));
  }

  public void rename(String username, String displayName) {
    check(!displayName.isBlank() && displayName.length() <= 100);
    accounts.rename(username, displayName);
  }

  public void addViews(String slug, int views) {
    posts.addViews(slug, views);
  }

  /**
   * Refuses bad input. The forms have the same limits, so a browser shows its own message first.
   */
  private static void check(boolean good) {
    if (!good) {
      throw new ResponseStatusException(HttpStatus.BAD_REQUEST);
    }
  }
}
