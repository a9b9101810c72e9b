package dev.dollhouse.internal.mvc;

import dev.dollhouse.internal.block.LocaleUse;
import dev.dollhouse.internal.read.Portable;
import dev.dollhouse.internal.read.Source;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanFactoryUtils;
import org.springframework.context.ApplicationContext;
import org.springframework.context.i18n.LocaleContext;
import org.springframework.context.i18n.TimeZoneAwareLocaleContext;
import org.springframework.web.servlet.DispatcherServlet;
import org.springframework.web.servlet.LocaleContextResolver;
import org.springframework.web.servlet.LocaleResolver;
import org.springframework.web.servlet.ViewResolver;
import org.springframework.web.servlet.i18n.AcceptHeaderLocaleResolver;
import org.springframework.web.servlet.i18n.CookieLocaleResolver;
import org.springframework.web.servlet.i18n.SessionLocaleResolver;
import org.springframework.web.servlet.view.ViewResolverComposite;

/**
 * Resolves a visitor's locale as a {@code DispatcherServlet} would, so that a lookup can do it
 * before that servlet runs.
 */
public record SpringLocales(LocaleResolver resolver, ApplicationContext context)
    implements Portable {
  /** The package of Spring's own resolvers, whose answers depend on the request alone. */
  public static final String RESOLVERS = "org.springframework.web.servlet.i18n.";

  /** Returns null unless a {@code DispatcherServlet} has taken the request. */
  public static @Nullable SpringLocales of(HttpServletRequest request) {
    return request.getAttribute(DispatcherServlet.LOCALE_RESOLVER_ATTRIBUTE)
                instanceof LocaleResolver resolver
            && request.getAttribute(DispatcherServlet.WEB_APPLICATION_CONTEXT_ATTRIBUTE)
                instanceof ApplicationContext context
        ? new SpringLocales(resolver, context)
        : null;
  }

  public boolean isRepeatable() {
    return resolver.getClass().getName().startsWith(RESOLVERS);
  }

  /** Tells whether a visitor may have chosen a locale, in a cookie or the session. */
  public boolean remembersChoices() {
    return resolver instanceof CookieLocaleResolver || resolver instanceof SessionLocaleResolver;
  }

  /**
   * Tells whether the resolver is the application's own, and is called while the thread still has
   * the locale that a filter gave it.
   */
  public boolean mayUseLocaleOfFilter() {
    return !isRepeatable() && resolver instanceof LocaleContextResolver;
  }

  public Locale resolve(HttpServletRequest request) {
    return resolver.resolveLocale(new Trial(request, null));
  }

  /** Describes the locale and time zone that the visitor has chosen, apart from the browser's. */
  public String chosen(HttpServletRequest request) {
    LocaleContext chosen =
        ((LocaleContextResolver) resolver).resolveLocaleContext(new Trial(request, Locale.ROOT));
    TimeZone zone = chosen instanceof TimeZoneAwareLocaleContext aware ? aware.getTimeZone() : null;
    return chosen.getLocale() + " " + (zone == null ? "" : zone.getID());
  }

  /** Tells whether the application has a view resolver of its own, which may go by the locale. */
  public boolean hasOwnViewResolver() {
    return BeanFactoryUtils.beansOfTypeIncludingAncestors(context, ViewResolver.class)
        .values()
        .stream()
        .anyMatch(SpringLocales::isOwn);
  }

  private static boolean isOwn(ViewResolver resolver) {
    String type = resolver.getClass().getName();
    return resolver instanceof ViewResolverComposite composite
        ? composite.getViewResolvers().stream().anyMatch(SpringLocales::isOwn)
        : !type.startsWith("org.springframework.") && !type.startsWith("org.thymeleaf.");
  }

  public LocaleUse message(String code) {
    return new Message(context, code, List.of());
  }

  /** The form for other nodes, which names the context by its index among the application's. */
  private record Published(int context) implements Form {
    @Override
    public SpringLocales restore(Place place) {
      ApplicationContext found = SpringContexts.in(InApplication.of(place.source())).get(context);
      String name = DispatcherServlet.LOCALE_RESOLVER_BEAN_NAME;
      return new SpringLocales(
          found.containsBean(name)
              ? found.getBean(name, LocaleResolver.class)
              : new AcceptHeaderLocaleResolver(),
          found);
    }
  }

  @Override
  public Form portable(Source page) {
    return new Published(SpringContexts.in(InApplication.of(page)).indexOf(context));
  }

  /**
   * Compares the resolvers by class, since a servlet with no resolver bean makes its own instance
   * of the default one.
   */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof SpringLocales locales
        && context == locales.context
        && resolver.getClass() == locales.resolver.getClass();
  }

  @Override
  public int hashCode() {
    return System.identityHashCode(context);
  }

  @Override
  public String toString() {
    return resolver.getClass().getName();
  }

  /**
   * A request for a trial run of the resolver. It keeps the attributes that the resolver sets away
   * from the real request.
   */
  private static final class Trial extends HttpServletRequestWrapper {
    private final @Nullable Locale ofBrowser;
    private @Nullable Map<String, @Nullable Object> remembered;

    Trial(HttpServletRequest request, @Nullable Locale ofBrowser) {
      super(request);
      this.ofBrowser = ofBrowser;
    }

    @Override
    public Locale getLocale() {
      return ofBrowser != null ? ofBrowser : super.getLocale();
    }

    @Override
    public @Nullable Object getAttribute(String name) {
      if (!name.startsWith(RESOLVERS)) {
        return super.getAttribute(name);
      }
      return remembered == null ? null : remembered.get(name);
    }

    @Override
    public void setAttribute(String name, @Nullable Object value) {
      remembered = remembered != null ? remembered : new HashMap<>();
      remembered.put(name, value);
    }
  }
}
