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
 * Keys a page by what it does with the locale, rather than by the locale. It is for Dollhouse's own
 * adapters.
 *
 * <p>Spring MVC looks the locale up for every view, so that read proves nothing. The view's adapter
 * says instead how its templates {@link #use} it, and a lookup tries each use with the next
 * visitor's. Where anything else asks for the locale, or no adapter knows the view, the whole
 * locale is in the key.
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

  /** These only hand the locale on. */
  private static final Names PASSING_ON =
      Names.of(
          "org.springframework.web.util.WebUtils",
          "org.springframework.web.servlet.support.RequestContext*",
          "org.springframework.web.servlet.support.JspAwareRequestContext",
          "org.springframework.web.servlet.support.JstlUtils*");

  /** These take it for templates, whose source says what becomes of it. */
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

  /** What the resolver for cookies has read. It runs before Spring MVC puts it in the request. */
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

  /** Returns what a filter has had the resolver for cookies remember in the request, or null. */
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

  /** Notes that the view is one whose adapter reports all its uses. */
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

  /** Has the whole locale count if a block reads this input, since its hits hide what it does. */
  public void useIfBlockReads(Input input) {
    usesInBlocks.add(input);
  }

  void blockRead(Input input) {
    readByBlocks.add(input);
  }

  /**
   * Tells whether a read of the request is Spring's locale resolver's, and if so records what it is
   * for.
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
   * Hears that code asks for a request attribute, since the resolver for cookies keeps its answer
   * in one.
   */
  void readsAttribute(String name) {
    SpringLocales spring = name.equals(LOCALE_OF_COOKIE) ? repeatable() : null;
    if (spring != null) {
      handedTo(Callers.ofRequest(10, PASSING_ON), spring);
    }
  }

  /** Records what becomes of a locale that the resolver has given. */
  private void handedTo(List<StackFrame> callers, SpringLocales spring) {
    StackFrame user =
        callers.stream()
            .filter(frame -> !RESOLVING.has(frame.getClassName()))
            .findFirst()
            .orElse(callers.get(0));
    if (user.getClassName().equals(DISPATCHER) && user.getMethodName().equals("render")) {
      givenToView = true;
      viewIsUnknown = true;
      // Even a page with no use needs the locale of each hit, for its Content-Language.
      use(spring.hasOwnViewResolver() ? LocaleUse.Format.ANY : LocaleUse.Format.NONE);
    } else if (!FOR_TEMPLATES.has(user.getClassName())) {
      use(LocaleUse.Format.ANY);
    }
  }

  /**
   * Keys what the resolver for cookies has read, as soon as the request says which resolver that
   * is.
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
      // A block that skips code may have been stored by a visitor whose locale took no read to
      // find.
      usesInBlocks.add(Input.LOCALE);
    }
    if (viewIsUnknown || hasErrors() || !Collections.disjoint(usesInBlocks, readByBlocks)) {
      use(LocaleUse.Format.ANY);
    }
    if (spring == null || spring.mayUseLocaleOfFilter()) {
      // Any code may have asked LocaleContextHolder, and nothing tells of that.
      render.saw(PageInputs.LOCALE_OF_FILTER);
    }
  }

  /** The messages of a form's errors are looked up in a way of their own. */
  private boolean hasErrors() {
    return Getter.list(scope.request().getAttributeNames()).stream()
        .map(scope.request()::getAttribute)
        .anyMatch(SpringErrors::hasErrors);
  }

  /** Tells whether the response has this locale only because the visitor has. */
  boolean isVisitors(@Nullable Locale ofResponse) {
    SpringLocales spring = givenToView ? repeatable() : null;
    return spring != null && scope.localeOf(spring).equals(ofResponse);
  }

  /** Tries a use with the visitor's locale. */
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

  /** Looks a message up again, so that an edit shows. */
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

  /** What the locale cookie says, whatever its name. */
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
