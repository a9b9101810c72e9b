package dev.dollhouse.scenarios.generated;

import dev.dollhouse.scenarios.reads.Language;
import dev.dollhouse.scenarios.reads.shop.Catalog;
import dev.dollhouse.scenarios.reads.shop.Ctx;
import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletRequest;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.slf4j.MDC;
import org.springframework.context.i18n.LocaleContextHolder;
import org.springframework.web.context.request.RequestContextHolder;
import org.springframework.web.context.request.ServletRequestAttributes;
import org.springframework.web.util.WebUtils;

/**
 * A generated guest page: a view, and a part that it includes. Each ends with a revision number,
 * for an edit to change.
 *
 * @param reads the names in {@link #READS} of what its controller looks at
 */
record GuestPage(String view, String part, List<String> reads) {
  /**
   * What a controller may take from the request, apart from what filters leave in thread-locals.
   */
  static final Map<String, Function<HttpServletRequest, Object>> READS =
      new TreeMap<>(
          Map.of(
              "plan", request -> request.getHeader("X-Plan"),
              "consent", request -> valueOf(WebUtils.getCookie(request, "cookieconsent_status")),
              "dismissed",
                  request -> WebUtils.getCookie(request, "cookieconsent_dismissed") != null,
              "visitor", request -> valueOf(WebUtils.getCookie(request, "_ga")),
              "language", request -> LocaleContextHolder.getLocale().getLanguage(),
              "nickname", request -> MDC.get("nickname"),
              "region", request -> Ctx.region()));

  private static final List<String> THYMELEAF =
      List.of(
          "[[${seen}]]",
          "[[${featured.name}]]",
          "[[${featured.brand.name}]]",
          "<i th:each='p : ${products}'>[[${p.name}]] [[${p.price}]]</i>",
          "[[#{hello}]]",
          "[[${#numbers.formatDecimal(1234.5, 1, 2)}]]",
          "[[${#temporals.format(day, 'yyyy-MM-dd')}]]",
          "[[${#temporals.format(day, 'MMMM')}]]",
          "[[${{day}}]]",
          "[[${#strings.toUpperCase('title')}]]",
          "[[${@catalog.notes()}]]",
          "<a th:href='@{/cart}'>Cart</a>");

  private static final List<String> JSP =
      List.of(
          "${seen}",
          "${featured.name}",
          "${featured.brand.name}",
          "<c:forEach var='p' items='${products}'>${p.name} ${p.price}</c:forEach>",
          "<fmt:message key='hello'/>",
          "<fmt:formatNumber value='1234.5'/>",
          "${pageContext.request.locale.language}",
          "${cookie.cookieconsent_status.value}",
          "${header['X-Plan']}",
          "${catalog.notes()}",
          "<a href='<c:url value=\"/cart\"/>'>Cart</a>");

  private static String valueOf(Cookie cookie) {
    return cookie == null ? null : cookie.getValue();
  }

  /** Takes the name that the part will have. */
  static GuestPage generate(Language language, Choices choices, String partName) {
    String include =
        language == Language.JSP
            ? "<jsp:include page='/" + partName + ".jsp'/>"
            : "<div th:replace='~{" + partName + "}'></div>";
    return new GuestPage(
        pieces(language, choices) + maybeCached(choices, include) + "(r0)",
        pieces(language, choices) + "(r0)",
        READS.keySet().stream().filter(name -> choices.oneIn(4)).toList());
  }

  private static String pieces(Language language, Choices choices) {
    var text =
        new StringBuilder(
            choices.among(language == Language.JSP ? JSP.subList(0, 2) : THYMELEAF.subList(0, 2)));
    for (int count = choices.below(3); count > 0; count--) {
      text.append(maybeCached(choices, choices.among(language == Language.JSP ? JSP : THYMELEAF)))
          .append(' ');
    }
    return text.toString();
  }

  private static String maybeCached(Choices choices, String body) {
    return choices.oneIn(3) ? "<cache:fragment ttl='1h'>" + body + "</cache:fragment>" : body;
  }

  /** The controller. */
  Map<String, Object> model(Catalog catalog) {
    var request =
        ((ServletRequestAttributes) RequestContextHolder.currentRequestAttributes()).getRequest();
    return Map.of(
        "seen",
            reads.stream()
                .map(name -> name + "=" + READS.get(name).apply(request))
                .collect(Collectors.joining(" ")),
        "featured", catalog.product(1),
        "products", catalog.products(),
        "day", LocalDate.of(2030, 3, 1));
  }
}
