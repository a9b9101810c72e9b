package dev.dollhouse.demo;

import dev.dollhouse.FragmentCache;
import dev.dollhouse.demo.account.SignInServlet;
import dev.dollhouse.demo.account.SignOutServlet;
import dev.dollhouse.demo.admin.ControlsServlet;
import dev.dollhouse.demo.admin.EditProductServlet;
import dev.dollhouse.demo.admin.EditReviewServlet;
import dev.dollhouse.demo.cart.CartServlet;
import dev.dollhouse.demo.catalog.Database;
import dev.dollhouse.demo.catalog.PageCounts;
import dev.dollhouse.demo.catalog.Ranking;
import dev.dollhouse.demo.mistakes.ExampleServlet;
import dev.dollhouse.demo.mistakes.MistakesServlet;
import dev.dollhouse.demo.stock.StockLevels;
import dev.dollhouse.demo.stock.Warehouse;
import dev.dollhouse.demo.web.CategoryServlet;
import dev.dollhouse.demo.web.ErrorServlet;
import dev.dollhouse.demo.web.HomeServlet;
import dev.dollhouse.demo.web.ProductServlet;
import dev.dollhouse.demo.web.Views;
import dev.dollhouse.servlet.Caching;
import jakarta.servlet.Servlet;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletContextEvent;
import jakarta.servlet.ServletContextListener;
import jakarta.servlet.annotation.WebListener;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Starts the shop and lists its pages. The filters are in {@code web.xml}, which orders them. */
@WebListener
public final class Shop implements ServletContextListener {
  private @Nullable Database database;

  @Override
  public void contextInitialized(ServletContextEvent event) {
    ServletContext context = event.getServletContext();
    // The Dollhouse jar has already built the cache and registered its own filters.
    FragmentCache cache = Caching.cache(context);
    Views views = new Views(context);
    database = Database.withSampleData();
    // Short, so that a visitor can watch the values being loaded again.
    Duration valueTtl = Duration.ofSeconds(Long.getLong("shop.value-seconds", 30));
    Ranking ranking = new Ranking(cache, database, valueTtl);
    PageCounts pageCounts = new PageCounts(cache, database);
    Warehouse warehouse = new Warehouse();
    StockLevels stock = new StockLevels(cache, warehouse, valueTtl);

    route(context, "", new HomeServlet(database, views, cache, ranking));
    route(
        context, "/categories/*", new CategoryServlet(database, views::render, cache, pageCounts));
    route(
        context,
        "/jsp/categories/*",
        new CategoryServlet(database, views::forwardToJsp, cache, pageCounts));
    route(context, "/products/*", new ProductServlet(database, views, stock));
    route(context, "/cart/*", new CartServlet(database, views));
    route(context, "/sign-in/*", new SignInServlet(views));
    route(context, "/sign-out", new SignOutServlet());
    route(context, "/admin/products/*", new EditProductServlet(database, views));
    route(context, "/admin/reviews/*", new EditReviewServlet(database, views));
    route(context, "/admin/controls", new ControlsServlet(database, views, cache, warehouse));
    route(context, "/mistakes", new MistakesServlet(views, cache));
    route(context, "/mistakes/*", new ExampleServlet(database, views, cache));
    route(context, "/error", new ErrorServlet(views));
  }

  @Override
  public void contextDestroyed(ServletContextEvent event) {
    if (database != null) {
      database.close();
    }
  }

  private static void route(ServletContext context, String pattern, Servlet servlet) {
    context.addServlet(servlet.getClass().getSimpleName() + pattern, servlet).addMapping(pattern);
  }
}
