package dev.dollhouse.scenarios.generated;

import dev.dollhouse.FragmentCache;
import dev.dollhouse.scenarios.site.SignInFilter;
import dev.dollhouse.scenarios.thymeleaf.SiteDialect;
import dev.dollhouse.servlet.Caching;
import dev.dollhouse.servlet.StartFilter;
import dev.dollhouse.servlet.WatchFilter;
import dev.dollhouse.thymeleaf.CacheDialect;
import jakarta.servlet.Filter;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.StringWriter;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.springframework.mock.web.MockFilterChain;
import org.springframework.mock.web.MockHttpServletResponse;
import org.thymeleaf.IEngineConfiguration;
import org.thymeleaf.TemplateEngine;
import org.thymeleaf.context.WebContext;
import org.thymeleaf.spring6.SpringTemplateEngine;
import org.thymeleaf.templateresolver.StringTemplateResolver;
import org.thymeleaf.templateresource.ITemplateResource;
import org.thymeleaf.templateresource.StringTemplateResource;
import org.thymeleaf.web.servlet.JakartaServletWebApplication;

/** Renders generated templates behind a filter chain, with no container. */
final class Renderer {
  private final TemplateEngine engine;
  private final FragmentCache cache;
  private int hits;
  private int misses;

  /** An expression language. */
  enum Language {
    OGNL,
    SPEL
  }

  private Renderer(Language language, UnaryOperator<String> sources, FragmentCache cache) {
    this.cache = cache;
    engine = language == Language.OGNL ? new TemplateEngine() : new SpringTemplateEngine();
    var resolver =
        new StringTemplateResolver() {
          @Override
          protected ITemplateResource computeTemplateResource(
              IEngineConfiguration configuration,
              String owner,
              String template,
              Map<String, Object> attributes) {
            return new StringTemplateResource(sources.apply(template));
          }
        };
    resolver.setCacheable(true);
    engine.setTemplateResolver(resolver);
    engine.addDialect(new SiteDialect());
  }

  /** Returns a renderer that has neither the dialect nor the filters. */
  static Renderer plain(Language language, Map<String, Markup> templates) {
    return new Renderer(language, name -> templates.get(name).plain(), null);
  }

  static Renderer cached(Language language, Map<String, Markup> templates, FragmentCache cache) {
    var renderer = new Renderer(language, name -> templates.get(name).cached(), cache);
    renderer.engine.addDialect(new CacheDialect(cache));
    return renderer;
  }

  String render(Visit visit, Map<String, Object> model) throws IOException, ServletException {
    var html = new StringWriter();
    var servlet =
        new HttpServlet() {
          @Override
          protected void doGet(HttpServletRequest request, HttpServletResponse response) {
            var exchange =
                JakartaServletWebApplication.buildApplication(request.getServletContext())
                    .buildExchange(request, response);
            engine.process(visit.page(), new WebContext(exchange, Locale.UK, model), html);
            if (cache != null) {
              hits += Caching.of(request).hits();
              misses += Caching.of(request).misses();
            }
          }
        };
    Filter signIn = new SignInFilter(request -> visit.login());
    var chain =
        cache == null
            ? new MockFilterChain(servlet, signIn)
            : new MockFilterChain(servlet, new StartFilter(cache), signIn, new WatchFilter(cache));
    chain.doFilter(visit.request(), new MockHttpServletResponse());
    return html.toString();
  }

  int hits() {
    return hits;
  }

  int misses() {
    return misses;
  }
}
