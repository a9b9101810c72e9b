package dev.dollhouse.scenarios.reads;

import dev.dollhouse.FragmentCache;
import dev.dollhouse.hibernate.EntityPurging;
import dev.dollhouse.scenarios.reads.shop.Database;
import dev.dollhouse.scenarios.site.Jetty;
import dev.dollhouse.scenarios.site.Routes;
import dev.dollhouse.scenarios.site.Site;
import dev.dollhouse.scenarios.site.Views;
import jakarta.persistence.EntityManagerFactory;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.hibernate.SessionFactory;
import org.springframework.context.ApplicationContext;
import org.springframework.web.context.support.WebApplicationContextUtils;

/** One running copy of the shop. */
final class Server implements Views {
  private final Views views;
  private final String database;
  private final Site site;
  private ApplicationContext beans;

  Server(Language language, String database, Consumer<FragmentCache.Builder> settings)
      throws Exception {
    this.views = language.views();
    this.database = database;
    site = new Site(Jetty.behindLoadBalancer(), this, Site.Filters.REGISTERED, settings);
    language.configure(beans);
    EntityPurging.attach(site.cache(), hibernate());
  }

  Site site() {
    return site;
  }

  FragmentCache cache() {
    return site.cache();
  }

  <T> T bean(Class<T> type) {
    return beans.getBean(type);
  }

  SessionFactory hibernate() {
    return bean(EntityManagerFactory.class).unwrap(SessionFactory.class);
  }

  @Override
  public String folder() {
    return views.folder();
  }

  @Override
  public String suffix() {
    return views.suffix();
  }

  @Override
  public void install(ServletContext context, Path webRoot, Routes routes) throws ServletException {
    context.setAttribute(Database.NAME, database);
    views.install(context, webRoot, routes);
    beans = WebApplicationContextUtils.getRequiredWebApplicationContext(context);
  }

  @Override
  public void reload(Path template) throws IOException {
    views.reload(template);
  }

  @Override
  public void close() {
    views.close();
  }
}
