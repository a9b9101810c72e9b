package dev.dollhouse.scenarios.pages;

import dev.dollhouse.FragmentCache;
import dev.dollhouse.PageRule;
import dev.dollhouse.scenarios.site.Container;
import dev.dollhouse.servlet.DollhouseInitializer;
import dev.dollhouse.thymeleaf.CacheDialect;
import jakarta.servlet.Filter;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletException;
import jakarta.servlet.SessionTrackingMode;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.thymeleaf.TemplateEngine;
import org.thymeleaf.context.WebContext;
import org.thymeleaf.web.servlet.JakartaServletWebApplication;

/** An application to which tests add pages and filters. Each folder has a rule of its own. */
final class Shop {
  private static final String RULES =
      """
      /plain/* 1h
      /tagged/* 1h tags=catalog+Sale
      /stale/* 1m stale=1m
      /paged/* 1h params=page+sort
      /first/* 1h params=
      /statuses/* 1h status=301+404
      /overriding/* 1h ignore-no-cache
      /stated/* 1h stated-lifetime
      """;

  /** By path: filters that are mapped before Dollhouse's first. */
  final Map<String, Filter> earlyFilters = new ConcurrentHashMap<>();

  /** By path: filters that are mapped by URL, after Dollhouse has registered its own. */
  final Map<String, Filter> lateFilters = new ConcurrentHashMap<>();

  final Application application;
  private final Map<String, Handler> handlers = new ConcurrentHashMap<>();
  private final boolean hasEarlyFilters;
  private final TemplateEngine thymeleaf = new TemplateEngine();

  Shop(Container container) throws Exception {
    this(container, Shop::configure, true);
  }

  Shop(Container container, Consumer<FragmentCache.Builder> settings, boolean hasEarlyFilters)
      throws Exception {
    this.hasEarlyFilters = hasEarlyFilters;
    thymeleaf.addDialect(new CacheDialect());
    application = new Application(container, settings, this::install);
  }

  private static void configure(FragmentCache.Builder builder) {
    builder
        .set("dollhouse.pages", RULES)
        .set("dollhouse.guest.cookies", "seen-banner")
        .set("dollhouse.guest.session-attributes", "csrfToken")
        .set("dollhouse.guest.ignore", "header:X-Debug-*, Cookie : visit-id, param:ref")
        .userResolver(request -> request.attribute("member"))
        .page(
            PageRule.of("/conditional/*", Duration.ofHours(1))
                .when(request -> request.header("X-Preview") == null));
  }

  private void install(ServletContext context, FragmentCache cache) throws ServletException {
    context.setSessionTrackingModes(Set.of(SessionTrackingMode.COOKIE, SessionTrackingMode.URL));
    if (hasEarlyFilters) {
      addFilter(context, "early", earlyFilters, false);
    }
    new DollhouseInitializer(cache).onStartup(Set.of(), context);
    addFilter(context, "late", lateFilters, true);
    var servlet =
        context.addServlet(
            "pages",
            Application.servlet(
                (request, response) ->
                    handlers.get(request.getServletPath()).handle(request, response)));
    servlet.addMapping("/");
    servlet.setAsyncSupported(true);
    Jasper.install(context, "dollhouse");
  }

  private static void addFilter(
      ServletContext context, String name, Map<String, Filter> filters, boolean late) {
    Filter byPath =
        (request, response, chain) -> {
          Filter filter = filters.get(((HttpServletRequest) request).getServletPath());
          if (filter == null) {
            chain.doFilter(request, response);
          } else {
            filter.doFilter(request, response, chain);
          }
        };
    var registration = context.addFilter(name, byPath);
    registration.setAsyncSupported(true);
    registration.addMappingForUrlPatterns(null, late, "/*");
  }

  /** Adds a page and returns its path. */
  String page(String folder, Handler handler) {
    String path = "/" + folder + "/" + newName();
    handlers.put(path, handler);
    return path;
  }

  /** Writes a JSP file and returns its path. */
  String jsp(String folder, String source) throws IOException {
    String path = folder + "/" + newName() + ".jsp";
    Path file = application.webRoot.resolve(path);
    Files.createDirectories(file.getParent());
    Files.writeString(
        file,
        """
        <%@ page contentType="text/html;charset=UTF-8" pageEncoding="UTF-8" %>
        <%@ taglib prefix="cache" uri="dollhouse.tags.cache" %>
        """
            + source);
    return "/" + path;
  }

  Handler thymeleaf(String template, Map<String, Object> model) {
    return (request, response) -> {
      var exchange =
          JakartaServletWebApplication.buildApplication(request.getServletContext())
              .buildExchange(request, response);
      response.setContentType("text/html;charset=UTF-8");
      thymeleaf.process(
          template, new WebContext(exchange, Locale.ENGLISH, model), response.getWriter());
    };
  }

  /** Has no digits, since paths that differ only in numbers share what they learn. */
  static String newName() {
    return new Random()
        .ints(12, 'a', 'z')
        .mapToObj(Character::toString)
        .collect(Collectors.joining());
  }
}
