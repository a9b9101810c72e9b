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
 * Works out whether a CDN can tell apart the requests that one page is right for, and by which
 * headers.
 *
 * <p>A hit at the CDN runs no filter, no {@code userResolver} and no rule's condition. So all that
 * those read counts, as well as the page's own key.
 */
final class CdnKey {
  /** These read for their records, or look for cookies that the CDN's rule for guests covers. */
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

  /** A container may take the site's address from these before any filter runs. */
  private static final List<String> OF_SITE =
      List.of("Forwarded", "X-Forwarded-Host", "X-Forwarded-Proto");

  /** These add to those, and are named only if a request has them. */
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

  /** Hears that a filter reads a part of the request. */
  void filterReads(Input input) {
    // Looking at the stack is slow, and most headers count whoever reads them.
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

  /** Hears that a resolver, a part or a rule's condition reads a part of the request. */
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

  /** Adds a page's own key. The request state must be muted. */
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
      // A filter may have made the value from the locale that another gave the thread.
      headers.add("Accept-Language");
    }
    checkUnheardFilters(page);
  }

  private void checkUnheardFilters(PageInputs page) {
    String ahead = page.route().filterAhead();
    Class<?> wrapper =
        isLeftOut(Input.CLIENT_ADDRESS) ? null : AddressFilter.unheardIn(page.request());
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

  /** Another service's cookie, such as an analytics id, is one visitor's own. */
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

  /** Tells whether the page has read a value that a filter or a part made. */
  boolean hasComputedPart() {
    return hasComputedPart;
  }

  /** Returns the names for {@code Vary}. */
  Set<String> vary() {
    return headers;
  }
}
