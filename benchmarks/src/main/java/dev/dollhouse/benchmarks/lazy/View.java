package dev.dollhouse.benchmarks.lazy;

import dev.dollhouse.FragmentCache;
import dev.dollhouse.benchmarks.servlet.Container;
import dev.dollhouse.benchmarks.servlet.MemoryRequest;
import dev.dollhouse.jsp.JspInitializer;
import dev.dollhouse.servlet.Caching;
import dev.dollhouse.servlet.DollhouseInitializer;
import dev.dollhouse.thymeleaf.CacheDialect;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletContext;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.core.convert.support.DefaultConversionService;
import org.thymeleaf.context.WebContext;
import org.thymeleaf.spring6.SpringTemplateEngine;
import org.thymeleaf.spring6.expression.ThymeleafEvaluationContext;
import org.thymeleaf.templateresolver.StringTemplateResolver;
import org.thymeleaf.web.servlet.JakartaServletWebApplication;

/**
 * One contestant's page, which shows the request's attribute {@code posts}.
 *
 * @param cache null for a contestant without Dollhouse
 */
record View(
    FilterChain page, ServletContext context, @Nullable FragmentCache cache, Runnable stop) {
  static View inThymeleaf(LazyContestant contestant) {
    String list =
        """
        <ul %s><li th:each="post : ${posts}">[[${post.title}]]: [[${post.likes}]]</li></ul>""";
    String template =
        switch (contestant) {
          case IN_BLOCK -> list.formatted("cache:ttl=\"1d\"");
          case BY_HAND -> "[(${posts})]";
          default -> list.replace(" %s", "");
        };
    var templates = new StringTemplateResolver();
    templates.setCacheable(true);
    var engine = new SpringTemplateEngine();
    engine.setTemplateResolver(templates);
    var application = JakartaServletWebApplication.buildApplication(MemoryRequest.CONTEXT);
    Map<String, Object> fromSpring =
        Map.of(
            ThymeleafEvaluationContext.THYMELEAF_EVALUATION_CONTEXT_CONTEXT_VARIABLE_NAME,
            new ThymeleafEvaluationContext(
                new GenericApplicationContext(), DefaultConversionService.getSharedInstance()));
    FilterChain page =
        (request, response) -> {
          var exchange =
              application.buildExchange(
                  (HttpServletRequest) request, (HttpServletResponse) response);
          engine.process(
              template, new WebContext(exchange, Locale.US, fromSpring), response.getWriter());
        };
    if (!contestant.isDollhouse()) {
      return new View(page, MemoryRequest.CONTEXT, null, () -> {});
    }
    FragmentCache cache = FragmentCache.builder().build();
    engine.addDialect(new CacheDialect(cache));
    return new View(page, MemoryRequest.CONTEXT, cache, cache::close);
  }

  static View inJsp(LazyContestant contestant) {
    String list =
        """
        <ul><c:forEach var="post" items="${posts}">\
        <li><c:out value="${post.title}"/>: ${post.likes}</li></c:forEach></ul>""";
    String body =
        switch (contestant) {
          case IN_BLOCK ->
              """
              <%%@ taglib prefix="cache" uri="dollhouse.tags.cache" %%>\
              <cache:fragment ttl="1d">%s</cache:fragment>"""
                  .formatted(list);
          case BY_HAND -> "${posts}";
          default -> list;
        };
    var container =
        new Container(
            "<%@ page session=\"false\" %><%@ taglib prefix=\"c\" uri=\"jakarta.tags.core\" %>"
                + body,
            contestant.isDollhouse()
                ? List.of(new DollhouseInitializer(), new JspInitializer())
                : List.of());
    return new View(
        container.jasper()::service,
        container.context(),
        contestant.isDollhouse() ? Caching.cache(container.context()) : null,
        container::close);
  }
}
