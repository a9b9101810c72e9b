package dev.dollhouse.scenarios.lazy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.FragmentCache;
import dev.dollhouse.internal.dev.DevModeTracker;
import dev.dollhouse.report.Finding;
import dev.dollhouse.report.RequestReport;
import dev.dollhouse.scenarios.site.Routes;
import dev.dollhouse.scenarios.site.SharedSite;
import dev.dollhouse.scenarios.site.Views;
import dev.dollhouse.scenarios.site.Warnings;
import dev.dollhouse.servlet.Caching;
import dev.dollhouse.sql.SqlWatch;
import dev.dollhouse.thymeleaf.CacheDialect;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import javax.sql.DataSource;
import org.h2.jdbcx.JdbcDataSource;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.thymeleaf.TemplateEngine;
import org.thymeleaf.context.WebContext;
import org.thymeleaf.web.servlet.JakartaServletWebApplication;

/** {@code cache.lazy} in a servlet with a DAO on plain JDBC, and no Spring. */
class PlainServletTest extends SharedSite {
  private static final String TEMPLATE = "<p cache:ttl='1h'>[[${title}]]</p>";

  private Posts posts;

  private static final class Posts {
    private final DataSource source;
    private final AtomicInteger queries = new AtomicInteger();

    Posts(DataSource source) {
      this.source = source;
    }

    String title(int id) throws SQLException {
      queries.incrementAndGet();
      try (Connection connection = source.getConnection();
          PreparedStatement query =
              connection.prepareStatement("select title from post where id = ?")) {
        query.setInt(1, id);
        try (ResultSet rows = query.executeQuery()) {
          if (!rows.next()) {
            throw new SQLException("no post " + id);
          }
          return rows.getString(1);
        }
      }
    }

    String visit(int id) throws SQLException {
      run("update post set views = views + 1 where id = " + id);
      return title(id);
    }

    void run(String sql) throws SQLException {
      try (Connection connection = source.getConnection();
          PreparedStatement statement = connection.prepareStatement(sql)) {
        statement.execute();
      }
    }
  }

  private final class PostServlet extends HttpServlet {
    private final TemplateEngine engine = new TemplateEngine();

    @Override
    public void init() {
      engine.addDialect(new CacheDialect());
    }

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response)
        throws IOException, ServletException {
      try {
        fill(request, Integer.parseInt(request.getParameter("id")));
      } catch (SQLException e) {
        throw new ServletException(e);
      }
      if (request.getPathInfo().equals("/forward")) {
        response.getWriter().write("discarded");
        request.getRequestDispatcher("/posts/moved").forward(request, response);
        return;
      }
      var application = JakartaServletWebApplication.buildApplication(getServletContext());
      engine.process(
          TEMPLATE,
          new WebContext(application.buildExchange(request, response)),
          response.getWriter());
    }

    private void fill(HttpServletRequest request, int id) throws SQLException {
      FragmentCache cache = Caching.cache(getServletContext());
      Posts dao = posts;
      switch (request.getPathInfo()) {
        case "/this", "/forward", "/moved" ->
            request.setAttribute("title", cache.lazy(() -> posts.title(id)));
        case "/dao" -> request.setAttribute("title", cache.lazy(() -> dao.title(id)));
        case "/visit" -> request.setAttribute("title", dao.visit(id));
        default -> request.setAttribute("title", dao.title(id));
      }
    }
  }

  @Override
  protected void configure(FragmentCache.Builder builder) {
    builder.mode("dev");
  }

  @Override
  protected Views views() {
    return new Views() {
      @Override
      public String folder() {
        return "blocks/thymeleaf";
      }

      @Override
      public String suffix() {
        return ".html";
      }

      @Override
      public void install(ServletContext context, Path webRoot, Routes routes) {
        var database = new JdbcDataSource();
        database.setURL("jdbc:h2:mem:plain-servlet;DB_CLOSE_DELAY=-1");
        posts = new Posts(SqlWatch.wrap(database, Caching.cache(context)));
        context.addServlet("posts", new PostServlet()).addMapping("/posts/*");
      }

      @Override
      public void reload(Path template) {}
    };
  }

  @BeforeEach
  void fillTable() throws SQLException {
    posts.run("create table if not exists post (id int primary key, title varchar(20), views int)");
    posts.run("merge into post values (1, 'Tea', 0), (2, 'Cake', 0)");
    ((DevModeTracker) cache().engine().inspector()).reset();
  }

  @ParameterizedTest
  @ValueSource(strings = {"/posts/this", "/posts/dao"})
  void aHitRunsNoSqlUntilItsRowIsWritten(String path) throws SQLException {
    guest().get(path + "?id=1").shows("<p>Tea</p>");
    guest().get(path + "?id=2").shows("<p>Cake</p>");
    posts.run("update post set title = 'Pie' where id = 2");
    posts.queries.set(0);

    guest().get(path + "?id=1").shows("<p>Tea</p>").wasHit();
    assertThat(posts.queries).hasValue(0);
    guest().get(path + "?id=2").shows("<p>Pie</p>");
  }

  @Test
  void aForwardDiscardsWhatWasHeldBack() {
    guest().get("/posts/this?id=2");
    guest().get("/posts/forward?id=1").shows("<p>Tea</p>");
  }

  @Test
  void aCheckedExceptionReachesTheContainerAsTheServletsOwnWould() {
    Throwable eager = guest().get("/posts/eager?id=3").failure();

    assertThat(guest().get("/posts/dao?id=3").failure())
        .hasSameClassAs(eager)
        .cause()
        .isInstanceOf(SQLException.class)
        .hasMessage("no post 3");
  }

  @Test
  void devModeTimesTheSqlAndAdvisesOnlyTheCallThatDoesNotWrite() {
    for (String path : List.of("eager", "eager", "visit", "visit")) {
      guest().get("/posts/" + path + "?id=1").shows("<p>Tea</p>");
    }

    RequestReport last = cache().report().requests().get(0);
    assertThat(last.statements()).isEqualTo(2);
    assertThat(last.sqlMillis()).isPositive();
    assertThat(cache().report().findings()).extracting(Finding::id).containsExactly("eager-query");
    Warnings.assertOne("request.setAttribute(\"title\", cache.lazy(() -> dao.title(id)))");
  }
}
