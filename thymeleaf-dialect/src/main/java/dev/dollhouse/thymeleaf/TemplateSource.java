package dev.dollhouse.thymeleaf;

import static com.google.common.base.Preconditions.checkArgument;

import dev.dollhouse.internal.read.Portable;
import dev.dollhouse.internal.read.Source;
import java.lang.reflect.Constructor;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.thymeleaf.IEngineConfiguration;
import org.thymeleaf.cache.ICache;
import org.thymeleaf.cache.ICacheManager;
import org.thymeleaf.cache.TemplateCacheKey;
import org.thymeleaf.context.EngineContext;
import org.thymeleaf.context.ITemplateContext;
import org.thymeleaf.engine.TemplateData;
import org.thymeleaf.engine.TemplateModel;
import org.thymeleaf.templatemode.TemplateMode;

/**
 * Finds a template as a render would at this moment: in Thymeleaf's cache under the very key that
 * the render uses, or else from its file. It needs no request.
 */
final class TemplateSource implements Portable {
  final IEngineConfiguration configuration;
  private final TemplateData owner;
  private final TemplateCacheKey key;
  private final @Nullable TemplateMode mode;

  private TemplateSource(
      IEngineConfiguration configuration,
      TemplateData owner,
      TemplateCacheKey key,
      @Nullable TemplateMode mode) {
    this.configuration = configuration;
    this.owner = owner;
    this.key = key;
    this.mode = mode;
  }

  /** Returns the template that a view is starting with. */
  static TemplateSource ofView(ITemplateContext context) {
    TemplateData view = context.getTemplateData();
    var key =
        new TemplateCacheKey(
            null,
            view.getTemplate(),
            view.getTemplateSelectors(),
            0,
            0,
            null,
            context.getTemplateResolutionAttributes());
    return new TemplateSource(context.getConfiguration(), view, key, view.getTemplateMode());
  }

  /**
   * Returns a template that another inserts.
   *
   * @param mode null unless the code that inserts the template forces a mode
   */
  static TemplateSource inserted(
      ITemplateContext context,
      TemplateData owner,
      String template,
      @Nullable Set<String> selectors,
      @Nullable TemplateMode mode) {
    var key =
        new TemplateCacheKey(
            owner.getTemplate(),
            template,
            selectors == null || selectors.isEmpty() ? null : selectors,
            0,
            0,
            mode,
            context.getTemplateResolutionAttributes());
    return new TemplateSource(context.getConfiguration(), owner, key, mode);
  }

  private record Published(
      String engine,
      String owner,
      TemplateMode ownerMode,
      boolean isView,
      String template,
      @Nullable Set<String> selectors,
      @Nullable TemplateMode mode)
      implements Form {
    @Override
    public TemplateSource restore(Portable.Place place) throws ReflectiveOperationException {
      // Thymeleaf 3.1.3 has no public way to name an owner without parsing it.
      Constructor<?> constructor = TemplateData.class.getDeclaredConstructors()[0];
      constructor.setAccessible(true);
      return new TemplateSource(
          TemplateEngines.find(place.source(), engine),
          (TemplateData) constructor.newInstance(owner, null, null, ownerMode, null),
          new TemplateCacheKey(
              isView ? null : owner, template, selectors, 0, 0, isView ? null : mode, null),
          mode);
    }
  }

  @Override
  public Form portable(Source page) {
    checkArgument(key.getTemplateResolutionAttributes() == null, "It has resolution attributes.");
    return new Published(
        TemplateEngines.nameOf(configuration),
        owner.getTemplate(),
        owner.getTemplateMode(),
        key.getOwnerTemplate() == null,
        name(),
        key.getTemplateSelectors(),
        mode);
  }

  /** Returns null if the engine keeps no templates. */
  static @Nullable ICache<TemplateCacheKey, TemplateModel> cacheOf(IEngineConfiguration engine) {
    ICacheManager manager = engine.getCacheManager();
    return manager == null ? null : manager.getTemplateCache();
  }

  String name() {
    return key.getTemplate();
  }

  /**
   * Returns null if the template is gone.
   *
   * @throws TemplateInputException if it is broken
   */
  @Nullable TemplateModel model() {
    ICache<TemplateCacheKey, TemplateModel> cache = cacheOf(configuration);
    TemplateModel cached = cache == null ? null : cache.get(key);
    if (cached != null) {
      return cached;
    }
    var context =
        new EngineContext(
            configuration, owner, key.getTemplateResolutionAttributes(), Locale.ROOT, Map.of());
    return configuration
        .getTemplateManager()
        .parseStandalone(context, name(), key.getTemplateSelectors(), mode, true, false);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof TemplateSource source
        && configuration.equals(source.configuration)
        && key.equals(source.key);
  }

  @Override
  public int hashCode() {
    return key.hashCode();
  }

  @Override
  public String toString() {
    return key.getOwnerTemplate() + " " + name() + ' ' + key.getTemplateSelectors();
  }
}
