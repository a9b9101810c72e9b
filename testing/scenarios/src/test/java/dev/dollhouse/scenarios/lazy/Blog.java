package dev.dollhouse.scenarios.lazy;

import dev.dollhouse.internal.block.DataReads;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.springframework.format.annotation.DateTimeFormat;
import org.springframework.http.HttpStatus;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.server.ResponseStatusException;

/** A service with no annotation, which counts and reports its queries. */
public class Blog {
  static final AtomicInteger QUERIES = new AtomicInteger();

  private final String name;

  public record Post(int id, String title) {
    public String getTitle() {
      return title;
    }

    public String reader() {
      return SecurityContextHolder.getContext().getAuthentication().getName();
    }
  }

  /** A bean whose annotation decides how Spring writes its date. */
  public static final class Issue {
    @DateTimeFormat(pattern = "dd.MM.yyyy")
    private final LocalDate day;

    Issue(int day) {
      this.day = LocalDate.of(2030, 1, day);
    }

    public LocalDate getDay() {
      return day;
    }
  }

  @ResponseStatus(HttpStatus.GONE)
  static final class Deleted extends RuntimeException {}

  static final class Draft extends RuntimeException {}

  Blog(String name) {
    this.name = name;
  }

  private static <T> T query(T result) {
    QUERIES.incrementAndGet();
    DataReads reads = DataReads.current();
    if (reads != null) {
      reads.add(tags -> tags.add("post"));
      reads.countStatement(2_000_000);
    }
    return result;
  }

  public List<Post> page(int page) {
    return query(List.of(new Post(page, name + " " + page)));
  }

  public Post post(String slug) {
    return query(new Post(7, slug));
  }

  public Optional<Post> find(String slug) {
    return Optional.of(post(slug));
  }

  public List<Post> comments(int post) {
    return query(List.of(new Post(post, "on " + post)));
  }

  Issue issue(int day) {
    return query(new Issue(day));
  }

  List<Post> mine() {
    Authentication user = SecurityContextHolder.getContext().getAuthentication();
    return query(List.of(new Post(1, "by " + (user == null ? "nobody" : user.getName()))));
  }

  /** Returns the first page and reports a write, as a view counter would. */
  List<Post> visit() {
    DataReads.current().noteWrite();
    return page(1);
  }

  List<Post> fail(String how) throws SQLException {
    throw switch (query(how)) {
      case "missing" -> new ResponseStatusException(HttpStatus.NOT_FOUND);
      case "deleted" -> new Deleted();
      case "draft" -> new Draft();
      case "checked" -> throw new SQLException("locked");
      default -> new IllegalStateException("unhandled");
    };
  }
}
