package dev.dollhouse.internal.web;

import dev.dollhouse.internal.block.Frameworks;
import dev.dollhouse.internal.block.LocaleUse;
import dev.dollhouse.internal.block.RenderRecorder;
import dev.dollhouse.internal.key.Names;
import dev.dollhouse.internal.mvc.SpringLocales;
import dev.dollhouse.internal.spring.SpringErrors;
import dev.dollhouse.internal.store.Input;
import jakarta.servlet.http.HttpServletRequest;
import java.lang.StackWalker.StackFrame;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/**
 * Keys a guest page by what it does with the locale, rather than by the locale itself. A page with
 * no messages and no formatting then has one entry for all languages. It is public only for
 * Dollhouse's own adapters.
 *
 * <p>Spring MVC resolves the locale for every view, so that read does not show that the page
 * depends on it. Instead, the view's adapter reports each {@link #use} in its templates, and a
 * lookup repeats those uses with the next visitor's locale. If any other code asks for the locale,
 * or no adapter knows the view, the whole locale is in the key.
 */
public final class PageLocale {
  private static final String DISPATCHER = "org.springframework.web.servlet.DispatcherServlet";
  private static final String COOKIE_RESOLVER = SpringLocales.RESOLVERS + "CookieLocaleResolver";
  private static final String LOCALE_OF_COOKIE = COOKIE_RESOLVER + ".LOCALE";
  static final boolean HAS_MVC = Frameworks.has(DISPATCHER);

  private static final Set<Input> OF_BROWSER =
      Set.of(Getter.LOCALE.input, Getter.LOCALES.input, Input.header("accept-language"));

  private static final Names RESOLVING =
      Names.of(
          SpringLocales.RESOLVERS + '*', "org.springframework.web.servlet.LocaleContextResolver");

  /** Classes that only pass the locale on to their caller. */
  private static final Names PASSING_ON =
      Names.of(
          "org.springframework.web.util.WebUtils",
          "org.springframework.web.servlet.support.RequestContext*",
          "org.springframework.web.servlet.support.JspAwareRequestContext",
          "org.springframework.web.servlet.support.JstlUtils*");

  /**
   * Classes that take the locale for templates. The adapters find its uses in the templates'
   * source.
   */
  private static final Names FOR_TEMPLATES =
      Names.of(
          "org.thymeleaf.spring6.view.*",
          "org.springframework.web.servlet.view.JstlView",
          "org.springframework.web.servlet.tags.*",
          "org.apache.taglibs.standard.tag.*");

  private final PageInputs scope;
  private final PageViews views;
  private final Set<Input> readByBlocks = new HashSet<>();
  private final Set<Input> usesInBlocks = new HashSet<>();

  /**
   * The inputs that {@code CookieLocaleResolver} has read. It runs before Spring MVC puts it in the
   * request, so they wait here for {@link #settle}.
   */
  private final Set<Input> readForCookie = new LinkedHashSet<>();

  private boolean givenToView;
  private boolean viewIsUnknown;

  PageLocale(PageInputs scope, PageViews views) {
    this.scope = scope;
    this.views = views;
  }

  private @Nullable SpringLocales spring() {
    return HAS_MVC ? SpringLocales.of(scope.request()) : null;
  }

  /**
   * Returns the locale and time zone that {@code CookieLocaleResolver} has left in the request
   * because a filter called it, or null.
   */
  static @Nullable Object settledIn(HttpServletRequest request) {
    Object locale = request.getAttribute(LOCALE_OF_COOKIE);
    return locale == null
        ? null
        : Arrays.asList(
            locale,
            request.getAttribute(COOKIE_RESOLVER + ".TIME_ZONE") instanceof TimeZone zone
                ? zone.getID()
                : null);
  }

  private @Nullable SpringLocales repeatable() {
    SpringLocales spring = spring();
    return spring != null && spring.isRepeatable() && !scope.hasLocaleInKey() ? spring : null;
  }

  /** Notes that the view's adapter reports all uses of the locale. */
  public void knowsView() {
    viewIsUnknown = false;
  }

  public void use(LocaleUse use) {
    SpringLocales spring = repeatable();
    if (spring != null) {
      var read = new OfVisitor(spring, use);
      views.add(scope.route().canRepeat(read) ? read : new OfVisitor(spring, LocaleUse.Format.ANY));
    }
  }

  /** Notes a message that was looked up for a locale, which need not be the visitor's. */
  public void useMessage(LocaleUse message, Locale locale) {
    SpringLocales spring = repeatable();
    if (spring != null && locale.equals(scope.localeOf(spring))) {
      use(message);
    } else {
      views.add(new OfFixed(locale, message));
    }
  }

  /** Notes a message of Spring MVC's own message source. */
  public void useMessage(String code) {
    SpringLocales spring = repeatable();
    if (spring != null) {
      use(spring.message(code));
    }
  }

  /**
   * Puts the whole locale in the key if a block in the page reads this input, since a block's hit
   * hides how it uses the locale.
   */
  public void useIfBlockReads(Input input) {
    usesInBlocks.add(input);
  }

  void blockRead(Input input) {
    readByBlocks.add(input);
  }

  /**
   * Tells whether a read of the request is made by Spring's locale resolver. If so, it records how
   * the locale is used instead of the read.
   */
  boolean explains(Input input) {
    boolean ofCookie = input.kind() == Input.Kind.COOKIE || input.equals(PageCookies.NAMES);
    if (!HAS_MVC || !(ofCookie || OF_BROWSER.contains(input))) {
      return false;
    }
    SpringLocales spring = spring();
    List<StackFrame> callers = Callers.ofRequest(10, PASSING_ON);
    String caller = callers.isEmpty() ? "" : callers.get(0).getClassName();
    if (spring == null && caller.equals(COOKIE_RESOLVER)) {
      readForCookie.add(input);
      return true;
    } else if (spring == null || !spring.isRepeatable() || ofCookie || !RESOLVING.has(caller)) {
      return false;
    }
    handedTo(callers, spring);
    return true;
  }

  /**
   * Records a read of the attribute in which {@code CookieLocaleResolver} keeps its answer, as a
   * call of the resolver.
   */
  void readsAttribute(String name) {
    SpringLocales spring = name.equals(LOCALE_OF_COOKIE) ? repeatable() : null;
    if (spring != null) {
      handedTo(Callers.ofRequest(10, PASSING_ON), spring);
    }
  }

  /** Records a use of the locale, according to which code asked the resolver for it. */
  private void handedTo(List<StackFrame> callers, SpringLocales spring) {
    StackFrame user =
        callers.stream()
            .filter(frame -> !RESOLVING.has(frame.getClassName()))
            .findFirst()
            .orElse(callers.get(0));
    if (user.getClassName().equals(DISPATCHER) && user.getMethodName().equals("render")) {
      givenToView = true;
      viewIsUnknown = true;
      // Even if the page has no use for the locale, each hit must resolve it for Content-Language.
      use(spring.hasOwnViewResolver() ? LocaleUse.Format.ANY : LocaleUse.Format.NONE);
    } else if (!FOR_TEMPLATES.has(user.getClassName())) {
      use(LocaleUse.Format.ANY);
    }
  }

  /**
   * Keys what {@code CookieLocaleResolver} has read, as soon as the request shows which resolver
   * that is.
   */
  void settle(RenderRecorder render, boolean atEnd) {
    SpringLocales spring = readForCookie.isEmpty() ? null : spring();
    if (spring != null && spring.isRepeatable()) {
      readForCookie.clear();
      views.add(new Chosen(spring));
    } else if (spring != null || atEnd) {
      readForCookie.forEach(render::saw);
      readForCookie.clear();
    }
  }

  /** Records what is known only once the page has ended. */
  void end(RenderRecorder render) {
    SpringLocales spring = spring();
    if (spring != null && spring.remembersChoices()) {
      // A resolver that remembers a choice may have answered a block's miss without a recorded
      // read. So a block that depends on the thread's locale puts the whole locale in the key.
      usesInBlocks.add(Input.LOCALE);
    }
    if (viewIsUnknown || hasErrors() || !Collections.disjoint(usesInBlocks, readByBlocks)) {
      use(LocaleUse.Format.ANY);
    }
    if (spring == null || spring.mayUseLocaleOfFilter()) {
      // Any code may have asked LocaleContextHolder, which cannot be watched.
      render.saw(PageInputs.LOCALE_OF_FILTER);
    }
  }

  /**
   * Tells whether a form has errors. Their messages are looked up in a way that the adapters do not
   * see.
   */
  private boolean hasErrors() {
    return Getter.list(scope.request().getAttributeNames()).stream()
        .map(scope.request()::getAttribute)
        .anyMatch(SpringErrors::hasErrors);
  }

  /**
   * Tells whether the response's locale is just the visitor's, so that each hit should set its own
   * visitor's.
   */
  boolean isVisitors(@Nullable Locale ofResponse) {
    SpringLocales spring = givenToView ? repeatable() : null;
    return spring != null && scope.localeOf(spring).equals(ofResponse);
  }

  /** Repeats a use with the visitor's locale. */
  private record OfVisitor(SpringLocales spring, LocaleUse use) implements PageRead {
    @Override
    public String read(PageInputs page) {
      return use.resultFor(page.localeOf(spring));
    }

    @Override
    public String label() {
      return use.label();
    }

    @Override
    public @Nullable String header() {
      return use == LocaleUse.Format.NONE ? null : "Accept-Language";
    }
  }

  /** Looks a message up again in a fixed locale, so that an edit of the message shows. */
  private record OfFixed(Locale locale, LocaleUse message) implements PageRead {
    @Override
    public String read(PageInputs page) {
      return message.resultFor(locale);
    }

    @Override
    public String label() {
      return message.label();
    }
  }

  /** The locale that the visitor's cookie chooses, whatever the cookie's name. */
  private record Chosen(SpringLocales spring) implements PageRead {
    @Override
    public String read(PageInputs page) {
      return page.unwatched(() -> spring.chosen(page.request()));
    }

    @Override
    public String label() {
      return "chosen locale";
    }

    @Override
    public String header() {
      return "Cookie";
    }
  }
}
