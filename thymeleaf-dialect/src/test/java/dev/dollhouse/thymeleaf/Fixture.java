package dev.dollhouse.thymeleaf;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.CacheKeyed;
import dev.dollhouse.FragmentCache;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.thymeleaf.IEngineConfiguration;
import org.thymeleaf.TemplateEngine;
import org.thymeleaf.context.Context;
import org.thymeleaf.spring6.SpringTemplateEngine;
import org.thymeleaf.templateresolver.AbstractConfigurableTemplateResolver;
import org.thymeleaf.templateresource.ITemplateResource;
import org.thymeleaf.templateresource.StringTemplateResource;

/** Templates in memory, and a probe that counts renders. */
public final class Fixture {
  enum Language {
    OGNL,
    SPEL
  }

  public record Product(long id, int version, String name) implements CacheKeyed {
    @Override
    public Object cacheId() {
      return id;
    }

    @Override
    public Object cacheVersion() {
      return version;
    }
  }

  /** Opaque, so blocks name it in {@code ignore}. */
  public static final class Probe {
    final AtomicInteger calls = new AtomicInteger();

    public String tick() {
      calls.incrementAndGet();

      return "";
    }
  }

  static final String TICK = "[(${probe.tick()})]";

  final Map<String, String> templates = new ConcurrentHashMap<>();
  final Probe probe = new Probe();
  final FragmentCache cache = FragmentCache.builder().release("test").build();
  final TemplateEngine engine;

  final TemplateEngine stock;

  Fixture(Language language) {
    engine = engine(language, false);
    engine.addDialect(new CacheDialect(cache));
    stock = engine(language, true);
  }

  Fixture() {
    this(Language.OGNL);
  }

  /** Returns an engine that shares nothing with the first but the cache. */
  TemplateEngine anotherNode() {
    TemplateEngine other = engine(Language.OGNL, false);
    other.addDialect(new CacheDialect(cache));
    return other;
  }

  private TemplateEngine engine(Language language, boolean stripped) {
    TemplateEngine made =
        language == Language.SPEL ? new SpringTemplateEngine() : new TemplateEngine();
    var resolver =
        new AbstractConfigurableTemplateResolver() {
          @Override
          protected ITemplateResource computeTemplateResource(
              IEngineConfiguration configuration,
              String owner,
              String template,
              String name,
              String encoding,
              Map<String, Object> attributes) {
            String source =
                templates.get(
                    attributes == null ? template : attributes.get("tenant") + "/" + template);
            return new StringTemplateResource(stripped ? strip(source) : source);
          }
        };
    resolver.setCacheable(!stripped);
    made.setTemplateResolver(resolver);
    return made;
  }

  private static String strip(String source) {
    return source
        .replaceAll("(?i)\\s(cache:|data-cache-)?(ttl|key|ignore|tags|name)=\"[^\"]*\"", "")
        .replace(" cache:hole", "")
        .replaceAll("(?i)cache:fragment", "th:block");
  }

  /** Adds a template, or edits and reloads it. */
  Fixture template(String name, String source) {
    templates.put(name, source);
    engine.clearTemplateCache();
    return this;
  }

  Fixture page(String source) {
    return template("page", source);
  }

  Context context(Object... variables) {
    var context = new Context(Locale.US, Map.of("probe", probe));
    for (int i = 0; i < variables.length; i += 2) {
      context.setVariable((String) variables[i], variables[i + 1]);
    }
    return context;
  }

  String render(Object... variables) {
    return engine.process("page", context(variables));
  }

  /** Renders twice, checks both against Thymeleaf alone, and returns how often the probe ran. */
  int rendersLikeStock(String template, Object... variables) {
    String expected = stock.process(template, context(variables));
    probe.calls.set(0);
    assertThat(engine.process(template, context(variables))).as("first").isEqualTo(expected);
    assertThat(engine.process(template, context(variables))).as("second").isEqualTo(expected);
    return probe.calls.get();
  }
}
