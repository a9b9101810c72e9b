package dev.dollhouse.boot;

import dev.dollhouse.CacheSetup;
import dev.dollhouse.scenarios.site.Container;
import dev.dollhouse.scenarios.site.Site;
import dev.dollhouse.scenarios.thymeleaf.SiteDialect;
import dev.dollhouse.servlet.StartFilter;
import dev.dollhouse.servlet.WatchFilter;
import jakarta.servlet.Filter;
import jakarta.servlet.ServletContainerInitializer;
import java.nio.file.Path;
import java.util.Set;
import org.springframework.boot.web.servlet.FilterRegistrationBean;
import org.springframework.boot.web.servlet.ServletContextInitializer;
import org.springframework.context.annotation.Bean;
import org.springframework.core.annotation.Order;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.web.SecurityFilterChain;

/** Runs a site inside the shop, behind Spring Security. */
final class BootContainer implements Container {
  private CacheSetup setup;
  private Site.Filters filters;
  private RunningShop shop;

  /** Adds nothing, since that is the starter's job. */
  @Override
  public ServletContainerInitializer dollhouse(CacheSetup setup, Site.Filters filters) {
    this.setup = setup;
    this.filters = filters;
    return (classes, context) -> {};
  }

  @Override
  public int start(ServletContainerInitializer site, Path webRoot) {
    shop =
        new RunningShop(
            beans -> {
              beans.registerBean(CacheSetup.class, () -> setup);
              beans.registerBean(
                  ServletContextInitializer.class,
                  () -> context -> site.onStartup(Set.of(), context));
              beans.registerBean(SiteDialect.class);
              beans.registerBean(BootViews.Pages.class);
              beans.registerBean(OpenChain.class);
              if (filters == Site.Filters.MISSING) {
                beans.registerBean(NoFilters.class);
              }
            },
            "--spring.thymeleaf.prefix=" + webRoot.toUri(),
            "--server.servlet.session.tracking-modes=cookie,url");
    return shop.port();
  }

  @Override
  public void stop() {
    shop.close();
  }

  /** The scenarios bring their own sign-in and tokens, and some need a session id in links. */
  static class OpenChain {
    @Bean
    @Order(0)
    SecurityFilterChain scenarios(HttpSecurity http) throws Exception {
      return http.securityMatcher("/pages/**", "/session")
          .csrf(csrf -> csrf.disable())
          .sessionManagement(sessions -> sessions.enableSessionUrlRewriting(true))
          .build();
    }
  }

  static class NoFilters {
    @Bean
    FilterRegistrationBean<StartFilter> noStart() {
      return disabled(new StartFilter());
    }

    @Bean
    FilterRegistrationBean<WatchFilter> noWatch() {
      return disabled(new WatchFilter());
    }

    private static <F extends Filter> FilterRegistrationBean<F> disabled(F filter) {
      var registration = new FilterRegistrationBean<>(filter);
      registration.setEnabled(false);
      return registration;
    }
  }
}
