package dev.dollhouse.benchmarks.thymeleaf;

import dev.dollhouse.benchmarks.catalog.Sources;
import java.util.Map;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.core.convert.support.DefaultConversionService;
import org.thymeleaf.TemplateEngine;
import org.thymeleaf.spring6.SpringTemplateEngine;
import org.thymeleaf.spring6.expression.ThymeleafEvaluationContext;
import org.thymeleaf.spring6.messageresolver.SpringMessageResolver;

/** The language of the templates' expressions. */
public enum Language {
  SPEL,
  OGNL;

  TemplateEngine newEngine() {
    if (this == SPEL) {
      var engine = new SpringTemplateEngine();
      engine.setTemplateEngineMessageSource(Sources.messages());
      return engine;
    }
    var messages = new SpringMessageResolver();
    messages.setMessageSource(Sources.messages());
    var engine = new TemplateEngine();
    engine.setMessageResolver(messages);
    return engine;
  }

  /**
   * Returns the variables that the web framework adds to every model, for one thread. Spring MVC
   * builds its evaluation context for each request; that is the view's cost, and is not timed.
   */
  Map<String, Object> frameworkVariables() {
    if (this == OGNL) {
      return Map.of();
    }
    return Map.of(
        ThymeleafEvaluationContext.THYMELEAF_EVALUATION_CONTEXT_CONTEXT_VARIABLE_NAME,
        new ThymeleafEvaluationContext(
            new GenericApplicationContext(), DefaultConversionService.getSharedInstance()));
  }
}
