package dev.dollhouse.carry;

import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;
import java.util.concurrent.CompletableFuture;
import javax.sql.DataSource;
import org.springframework.cache.annotation.CacheEvict;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.scheduling.annotation.Async;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** A service as a team that knows nothing of Dollhouse would write it. */
@Service
public class Books {
  private final JdbcTemplate sql;
  @PersistenceContext private EntityManager entities;

  public Books(DataSource source) {
    this.sql = new JdbcTemplate(source);
  }

  public String bySql(long id) {
    return sql.queryForObject("select title from book where id = ?", String.class, id);
  }

  public String byJpa(long id) {
    return entities.find(Book.class, id).title;
  }

  @Cacheable("bySql")
  public String cachedBySql(long id) {
    return bySql(id);
  }

  @Cacheable("byJpa")
  public String cachedByJpa(long id) {
    return byJpa(id);
  }

  @Async
  public CompletableFuture<String> asyncBySql(long id) {
    return CompletableFuture.completedFuture(bySql(id));
  }

  @Async
  public CompletableFuture<String> asyncByJpa(long id) {
    return CompletableFuture.completedFuture(byJpa(id));
  }

  @Transactional
  public void add(long id, String title) {
    var book = new Book();
    book.id = id;
    book.title = title;
    entities.persist(book);
  }

  @Transactional
  @CacheEvict(
      cacheNames = {"bySql", "byJpa"},
      key = "#p0")
  public void save(long id, String title) {
    entities.find(Book.class, id).title = title;
  }

  public void saveWithoutEvicting(long id, String title) {
    sql.update("update book set title = ? where id = ?", title, id);
  }
}
