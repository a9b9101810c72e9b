package dev.dollhouse.carry;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.springframework.cache.Cache;
import org.springframework.cache.CacheManager;
import org.springframework.cache.annotation.CacheConfig;
import org.springframework.cache.annotation.CacheEvict;
import org.springframework.cache.annotation.CachePut;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.cache.annotation.EnableCaching;
import org.springframework.jdbc.core.JdbcTemplate;

/** Uses one Spring cache in each of the ways that there are. */
@CacheConfig(cacheNames = "titles")
public class CachedTitles {
  private final JdbcTemplate sql;
  private final Cache kept;

  @EnableCaching
  static class Enabled {}

  public CachedTitles(JdbcTemplate sql, CacheManager caches) {
    this.sql = sql;
    this.kept = caches.getCache("kept");
  }

  public Cache kept() {
    return kept;
  }

  private String load(long id) {
    List<String> titles = sql.queryForList("select title from book where id = ?", String.class, id);
    return titles.isEmpty() ? null : titles.get(0);
  }

  @Cacheable
  public String get(long id) {
    return load(id);
  }

  @Cacheable(sync = true)
  public String getInSync(long id) {
    return load(id);
  }

  @Cacheable(unless = "#result == null", condition = "#p0 != 2")
  public String getIfWorthIt(long id) {
    return load(id);
  }

  @Cacheable
  public CompletableFuture<String> getLater(long id) {
    return CompletableFuture.supplyAsync(() -> load(id));
  }

  @Cacheable(sync = true)
  public CompletableFuture<String> getLaterInSync(long id) {
    return CompletableFuture.supplyAsync(() -> load(id));
  }

  @CachePut(key = "#p0")
  public String put(long id, String title) {
    return title;
  }

  @CacheEvict
  public void evict(long id) {}

  @CacheEvict(beforeInvocation = true)
  public void evictFirst(long id) {}

  @CacheEvict(allEntries = true)
  public void evictAll() {}

  @CacheEvict(allEntries = true, beforeInvocation = true)
  public void evictAllFirst() {}
}
