package com.example.bench;

import com.example.blog.AccountMapper;
import com.example.blog.CommentMapper;
import com.example.blog.PostForm;
import com.example.blog.PostMapper;
import com.example.blog.TagMapper;
import com.example.blog.Writing;
import java.time.Clock;
import org.springframework.cache.annotation.CacheEvict;
import org.springframework.cache.annotation.Caching;
import org.springframework.context.annotation.Primary;

/** Each write evicts what it can change, by key where there is one. */
@Primary
class EvictingWriting extends Writing {
  EvictingWriting(
      PostMapper posts,
      TagMapper tags,
      CommentMapper comments,
      AccountMapper accounts,
      Clock clock) {
    super(posts, tags, comments, accounts, clock);
  }

  @Override
  @CacheEvict(
      value = {"lists", "desks", "newestPosts", "mostRead", "tags"},
      allEntries = true)
  public String create(String author, PostForm form) {
    return super.create(author, form);
  }

  @Override
  @Caching(
      evict = {
        @CacheEvict(value = "articles", key = "#slug"),
        @CacheEvict(
            value = {"lists", "desks", "newestPosts", "mostRead", "newestComments", "tags"},
            allEntries = true)
      })
  public void edit(String author, String slug, PostForm form) {
    super.edit(author, slug, form);
  }

  @Override
  @Caching(
      evict = {
        @CacheEvict(
            value = {"articles", "comments"},
            key = "#slug"),
        @CacheEvict(
            value = {"lists", "desks", "newestPosts", "mostRead", "newestComments", "tags"},
            allEntries = true)
      })
  public void delete(String author, String slug) {
    super.delete(author, slug);
  }

  @Override
  @Caching(
      evict = {
        @CacheEvict(value = "comments", key = "#slug"),
        @CacheEvict(
            value = {"lists", "newestComments"},
            allEntries = true)
      })
  public void comment(String author, String slug, String body) {
    super.comment(author, slug, body);
  }

  @Override
  @CacheEvict(
      value = {"lists", "articles", "comments", "newestComments"},
      allEntries = true)
  public void rename(String username, String displayName) {
    super.rename(username, displayName);
  }

  @Override
  @Caching(
      evict = {
        @CacheEvict(value = "articles", key = "#slug"),
        @CacheEvict(value = "mostRead", allEntries = true)
      })
  public void addViews(String slug, int views) {
    super.addViews(slug, views);
  }
}
