package com.example.blog;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.stereotype.Service;
import org.springframework.web.server.ResponseStatusException;

/** The blog's queries. It knows nothing of the cache. */
@Service
public class Reading {
  private static final int PAGE_SIZE = 10;

  private final PostMapper posts;
  private final TagMapper tags;
  private final CommentMapper comments;

  public Reading(PostMapper posts, TagMapper tags, CommentMapper comments) {
    this.posts = posts;
    this.tags = tags;
    this.comments = comments;
  }

  /** Returns a page of the published posts, or of those with a tag. */
  public Listing list(@Nullable String tag, int page) {
    int pages = Math.max(1, (posts.count(tag) + PAGE_SIZE - 1) / PAGE_SIZE);
    if (page < 1 || page > pages) {
      throw notFound();
    }
    return new Listing(posts.list(tag, PAGE_SIZE, (page - 1L) * PAGE_SIZE), page, pages);
  }

  /** Returns a post. Only its author finds a draft. */
  public Article article(String slug) {
    Post post =
        posts
            .find(slug)
            .filter(each -> each.published() || isMine(each))
            .orElseThrow(Reading::notFound);
    return new Article(post, tags.of(post.id()));
  }

  private static boolean isMine(Post post) {
    Authentication user = SecurityContextHolder.getContext().getAuthentication();
    return user != null && user.getName().equals(post.author());
  }

  public List<Comment> commentsOn(String slug) {
    return comments.on(slug);
  }

  public List<Link> postsBy(String author, boolean published) {
    return posts.byAuthor(author, published);
  }

  public List<Link> newestPosts() {
    return posts.newest();
  }

  public List<Link> mostRead() {
    return posts.mostRead();
  }

  public List<Comment> newestComments() {
    return comments.newest();
  }

  public List<TagCount> tags() {
    return tags.counts();
  }

  static ResponseStatusException notFound() {
    return new ResponseStatusException(HttpStatus.NOT_FOUND);
  }
}
