package com.example.bench;

import com.example.blog.Article;
import com.example.blog.Comment;
import com.example.blog.CommentMapper;
import com.example.blog.Link;
import com.example.blog.Listing;
import com.example.blog.PostMapper;
import com.example.blog.Reading;
import com.example.blog.TagCount;
import com.example.blog.TagMapper;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.context.annotation.Primary;

/** Every read is cached, but for a draft, which only its author may get. */
@Primary
class CachedReading extends Reading {
  CachedReading(PostMapper posts, TagMapper tags, CommentMapper comments) {
    super(posts, tags, comments);
  }

  @Override
  @Cacheable("lists")
  public Listing list(@Nullable String tag, int page) {
    return super.list(tag, page);
  }

  @Override
  @Cacheable(value = "articles", unless = "!#result.post().published()")
  public Article article(String slug) {
    return super.article(slug);
  }

  @Override
  @Cacheable("comments")
  public List<Comment> commentsOn(String slug) {
    return super.commentsOn(slug);
  }

  @Override
  @Cacheable("desks")
  public List<Link> postsBy(String author, boolean published) {
    return super.postsBy(author, published);
  }

  @Override
  @Cacheable("newestPosts")
  public List<Link> newestPosts() {
    return super.newestPosts();
  }

  @Override
  @Cacheable("mostRead")
  public List<Link> mostRead() {
    return super.mostRead();
  }

  @Override
  @Cacheable("newestComments")
  public List<Comment> newestComments() {
    return super.newestComments();
  }

  @Override
  @Cacheable("tags")
  public List<TagCount> tags() {
    return super.tags();
  }
}
