package dev.dollhouse.scenarios.reads;

import dev.dollhouse.scenarios.reads.shop.ShopApplication;
import dev.dollhouse.scenarios.site.Routes;
import dev.dollhouse.scenarios.site.SpringMvc;
import dev.dollhouse.scenarios.site.Views;
import dev.dollhouse.scenarios.thymeleaf.SiteDialect;
import dev.dollhouse.thymeleaf.CacheDialect;
import jakarta.servlet.ServletContext;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import org.springframework.core.convert.ConversionService;
import org.springframework.web.servlet.View;
import org.thymeleaf.TemplateEngine;
import org.thymeleaf.context.IExpressionContext;
import org.thymeleaf.context.WebContext;
import org.thymeleaf.dialect.IDialect;
import org.thymeleaf.extras.springsecurity6.dialect.SpringSecurityDialect;
import org.thymeleaf.spring6.messageresolver.SpringMessageResolver;
import org.thymeleaf.standard.StandardDialect;
import org.thymeleaf.standard.expression.AbstractStandardConversionService;
import org.thymeleaf.templateresolver.FileTemplateResolver;
import org.thymeleaf.web.servlet.JakartaServletWebApplication;

/** Thymeleaf's plain engine behind the shop's controllers. Services are variables. */
final class OgnlViews implements Views {
  private final SpringMvc mvc = new SpringMvc(ShopApplication.class);
  private final TemplateEngine engine = new TemplateEngine();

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
    var resolver = new FileTemplateResolver();
    resolver.setPrefix(webRoot + "/");
    resolver.setSuffix(suffix());
    engine.setTemplateResolver(resolver);
    engine.addDialect(new CacheDialect());
    mvc.install(context, routes, (name, locale) -> view(name, locale, context));
    engine.addDialect(new SiteDialect());
    engine.addDialect(new SpringSecurityDialect());
    useSpringsMessagesAndConverters();
  }

  private void useSpringsMessagesAndConverters() {
    var messages = new SpringMessageResolver();
    messages.setMessageSource(mvc.beans());
    engine.setMessageResolver(messages);
    ConversionService converters = mvc.beans().getBean(ConversionService.class);
    for (IDialect dialect : engine.getDialects()) {
      if (dialect instanceof StandardDialect standard) {
        standard.setConversionService(
            new AbstractStandardConversionService() {
              @Override
              protected String convertToString(IExpressionContext context, Object value) {
                return converters.convert(value, String.class);
              }
            });
      }
    }
  }

  private View view(String name, Locale locale, ServletContext context) {
    return (model, request, response) -> {
      var variables = new HashMap<String, Object>(model);
      for (String bean :
          List.of("auth", "cart", "catalog", "directory", "offers", "settings", "slogans")) {
        variables.put(bean, mvc.beans().getBean(bean));
      }
      var exchange =
          JakartaServletWebApplication.buildApplication(context).buildExchange(request, response);
      response.setContentType("text/html;charset=UTF-8");
      engine.process(name, new WebContext(exchange, locale, variables), response.getWriter());
    };
  }

  @Override
  public void reload(Path template) {
    engine.clearTemplateCache();
  }

  @Override
  public void close() {
    mvc.close();
  }
}
