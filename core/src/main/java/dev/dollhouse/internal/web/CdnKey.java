package dev.dollhouse.internal.web;

import dev.dollhouse.internal.block.VisitorSettings;
import dev.dollhouse.internal.key.Names;
import dev.dollhouse.internal.store.Input;
import jakarta.servlet.http.Cookie;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Works out the {@code Vary} header that lets a CDN give a page only to the requests that it is
 * right for, or the reason why no header can.
 *
 * <p>A hit at the CDN runs no filter, no {@code userResolver} and no rule's condition. So whatever
 * those read counts, as well as the page's own key.
 */
final class CdnKey {
  /**
   * Filters whose reads do not change the page. They read for logs and traces, or look for cookies
   * with which a request bypasses the CDN anyway.
   */
  private static final Names HARMLESS_READERS =
      Names.of(
          "org.springframework.security.web.authentication.*",
          "org.springframework.security.web.csrf.*",
          "org.springframework.security.web.savedrequest.*",
          "org.springframework.session.*",
          "org.springframework.web.filter.*",
          "org.springframework.web.cors.*",
          // Copies all headers when Spring Security has Spring MVC look for the handler.
          "org.springframework.web.servlet.function.DefaultServerRequest",
          "org.springframework.boot.*",
          "org.apache.shiro.web.mgt.*",
          "org.apache.shiro.web.servlet.*",
          "org.apache.shiro.web.session.*",
          "org.apache.shiro.web.subject.*",
          "io.micrometer.*",
          "io.opentelemetry.*",
          "io.sentry.*",
          "brave.*",
          "ch.qos.logback.*",
          "org.zalando.logbook.*");

  private static final Names PASSING_ON =
      Names.of("java.*", "org.springframework.http.*", "org.springframework.web.util.*");

  /**
   * Headers that name the site. They are always in {@code Vary}, since a container may apply them
   * before any filter runs.
   */
  private static final List<String> OF_SITE =
      List.of("Forwarded", "X-Forwarded-Host", "X-Forwarded-Proto");

  /** Rarer headers that name the site. They are in {@code Vary} only if the request has them. */
  private static final List<String> MORE_OF_SITE =
      List.of(
          "X-Forwarded-Port",
          "X-Forwarded-Prefix",
          "X-Forwarded-Server",
          "X-Forwarded-Ssl",
          "X-Proxied-Https");

  private static final Input COOKIE_HEADER = Input.header("cookie");
  private static final Names NOT_FOR_VARY = Names.of("host", "connection", "content-length");
  private static final String KEEP_OUT = "Take cdn off the rule, or stop the page from using that.";

  private final ServletExchange exchange;
  private final VisitorSettings visitors;
  private final Set<String> headers = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
  private @Nullable Obstacle obstacle;
  private boolean hasComputedPart;

  CdnKey(ServletExchange exchange) {
    this.exchange = exchange;
    this.visitors = exchange.visitors();
  }

  /** Records that a filter reads an input. */
  void filterReads(Input input) {
    // Looking at the stack is slow, so it is done only for an input that a harmless filter may
    // read.
    boolean dependsOnReader =
        input.kind() != Input.Kind.HEADER
            || (HeaderNames.isRoutine(input.name()) && !HeaderNames.signsIn(input.name()));
    if (!isLeftOut(input)
        && !(dependsOnReader
            && Callers.ofRequest(1, PASSING_ON).stream()
                .anyMatch(frame -> HARMLESS_READERS.has(frame.getClassName())))) {
      add(input, "a filter");
    }
  }

  /** Records that a resolver, a key part or a rule's condition reads an input. */
  void settingReads(Input input) {
    if (!isLeftOut(input)) {
      add(input, "a resolver, part or condition");
    }
  }

  private boolean isLeftOut(Input input) {
    String name = input.name();
    return switch (input.kind()) {
      case HEADER ->
          PageRequest.hides(name, visitors)
              || (HeaderNames.tellsOfClient(name) && visitors.ignores("", "address"));
      case COOKIE -> visitors.ignores("cookie:", name);
      default -> input.equals(Input.CLIENT_ADDRESS) && visitors.ignores("", "address");
    };
  }

  /** Adds the inputs of the page's own key. The request state must be muted. */
  void addPage(PageInputs page, Stream<Input> inputs) {

    inputs.forEach(
        input -> {
          add(input, "the page");
          hasComputedPart |= isComputed(input);
          checkCookies(input);
        });
    headers.addAll(OF_SITE);
    for (String name : MORE_OF_SITE) {
      if (exchange.original().getHeader(name) != null) {
        headers.add(name);
      }
    }
    if ((hasComputedPart || !page.context().isEmpty()) && page.localeOfFilter() != null) {
      // A filter may have computed the value from the locale that an earlier filter gave the
      // thread.
      headers.add("Accept-Language");
    }
    checkUntrackedFilters(page);
  }

  private void checkUntrackedFilters(PageInputs page) {
    String ahead = page.route().earlierFilter();
    Class<?> wrapper =
        isLeftOut(Input.CLIENT_ADDRESS) ? null : AddressFilter.untrackedWrapperIn(page.request());
    if (!ahead.isEmpty()) {
      refuse(
          Obstacle.of(
              "a filter comes before Dollhouse's",
              "What " + ahead + " reads cannot be seen. Map StartFilter before it."));
    } else if (wrapper != null) {
      refuse(
          Obstacle.of(
              "a filter's wrapper hides who reads the client's address",
              "That is "
                  + wrapper.getName()
                  + ". Let the container take the address from the proxy's headers or, if no guest page depends on it, not even to refuse a visitor, add `dollhouse.guest.ignore=address`."));
    }
  }

  private static boolean isComputed(Input input) {
    return switch (input.kind()) {
      case ATTRIBUTE -> !PageInputs.isOfFramework(input.name());
      case PART -> true;
      default -> PageInputs.isResponseHeader(input);
    };
  }

  /**
   * Refuses a page that reads another service's cookie, such as an analytics id, since each visitor
   * has a different one.
   */
  private void checkCookies(Input input) {
    boolean holdsAll = input.equals(Getter.COOKIES.input) || input.equals(COOKIE_HEADER);
    if (holdsAll || input.kind() == Input.Kind.COOKIE) {
      Getter.cookies(exchange.request())
          .map(Cookie::getName)
          .filter(
              name ->
                  (holdsAll || name.equals(input.name())) && !CookieNames.isChoice(name, visitors))
          .forEach(name -> refuse(Obstacle.of("the page reads the cookie " + name, KEEP_OUT)));
    }
  }

  private void add(Input input, String reader) {
    String header = Vary.headerOf(input);
    if (header != null && HeaderNames.tellsOfClient(header)) {
      refuse(unseen(reader + " reads the header " + header, "header:" + header));
    } else if (header != null && !NOT_FOR_VARY.has(header)) {
      headers.add(header);
    } else if (input.equals(Input.CLIENT_ADDRESS)) {
      refuse(unseen(reader + " reads the client's address", "address"));
    } else if (input.kind() == Input.Kind.REQUEST && !Getter.valueOf(input.name()).isKnownToCdn()) {
      refuse(Obstacle.of(reader + " reads the request's " + input.label(), KEEP_OUT));
    }
  }

  private static Obstacle unseen(String detail, String part) {
    return Obstacle.of(
        detail,
        "If no guest page depends on it, not even to refuse a visitor, add `dollhouse.guest.ignore="
            + part
            + "`.");
  }

  private void refuse(Obstacle why) {
    obstacle = obstacle != null ? obstacle : why;
  }

  /** Returns why a CDN cannot reproduce the key, or null if it can. */
  @Nullable Obstacle obstacle() {
    return obstacle;
  }

  /** Tells whether the page has read a value that a filter or a key part computed. */
  boolean hasComputedPart() {
    return hasComputedPart;
  }

  /** Returns the names for {@code Vary}. */
  Set<String> vary() {
    return headers;
  }
}
