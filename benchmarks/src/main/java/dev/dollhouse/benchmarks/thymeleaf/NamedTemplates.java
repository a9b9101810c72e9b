package dev.dollhouse.benchmarks.thymeleaf;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import org.thymeleaf.IEngineConfiguration;
import org.thymeleaf.templateresolver.AbstractConfigurableTemplateResolver;
import org.thymeleaf.templateresource.ITemplateResource;
import org.thymeleaf.templateresource.StringTemplateResource;

/** Resolves HTML templates from a map. Thymeleaf parses each once, as it does files. */
final class NamedTemplates extends AbstractConfigurableTemplateResolver {
  private final Map<String, String> sources;

  NamedTemplates(Map<String, String> sources) {
    this.sources = sources;
  }

  @Override
  protected ITemplateResource computeTemplateResource(
      IEngineConfiguration configuration,
      String ownerTemplate,
      String template,
      String resourceName,
      String characterEncoding,
      Map<String, Object> resolutionAttributes) {
    return new StringTemplateResource(requireNonNull(sources.get(template), template));
  }
}
