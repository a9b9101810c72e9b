package dev.dollhouse.scenarios.reads;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.scenarios.reads.shop.Product;
import dev.dollhouse.scenarios.site.Warnings;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Reads that only JSP can make. */
interface JspScenarios extends OnTwins {
  String SECURITY = "<%@ taglib prefix='sec' uri='http://www.springframework.org/security/tags' %>";
  String ATTRIBUTE =
      "<%@ include file='/WEB-INF/taglibs.jspf' %><%@ attribute name='item' type='java.lang.Object' %>";

  /** A record. EL 6 reads its components, and EL 5 its getters. */
  record Size(int width, String unit) {
    public int getWidth() {
      return width;
    }

    public String getUnit() {
      return unit;
    }
  }

  @BeforeAll
  default void writeParts() {
    twins().write("WEB-INF/tags/name.tag", ATTRIBUTE + "${item.name}");
    twins()
        .write(
            "WEB-INF/tags/cachedName.tag",
            ATTRIBUTE + "<cache:fragment ttl='1h'>${item.name}</cache:fragment>");
    twins().page("parts/product", "${product.name}");
    twins().write("WEB-INF/tags/note.tag", ATTRIBUTE + "<spring:message code='note'/>");
    twins().page("parts/note", "<spring:message code='note'/>");
  }

  /** Returns one of several models in which every variable has another value. */
  private static Map<String, ?> values(int n) {
    var model = new HashMap<String, Object>();
    model.put("n", n);
    model.put("text", List.of("", "a&b", "Oak bed").get(n));
    model.put("maybe", n == 1 ? null : "x" + n);
    model.put("price", new BigDecimal(n + ".50"));
    model.put("day", DayOfWeek.of(n + 1));
    model.put("date", LocalDate.of(2030, n + 1, 1));
    model.put("list", List.of("a", "b", "c").subList(0, n));
    model.put("array", new int[] {n, 7});
    model.put("map", Map.of("k" + n, n, "size", new Size(n, "cm")));
    model.put("sizes", List.of(new Size(1, "m"), new Size(n, "cm"), new Size(3, "in")));
    model.put("optional", Optional.of(n).filter(each -> each > 0));
    return model;
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "${n + 1} ${n - 1} ${n * 2} ${n / 2} ${n % 2} ${-n} ${price * n}",
        "${n == 1} ${n != 1} ${n < 1} ${n > 1} ${n <= 1} ${n >= 1} ${price > 1} ${n == '2'}",
        "${maybe == null} ${maybe < 'x1'} ${maybe >= 'x1'} ${maybe.length()} ${maybe += n}",
        "${empty text} ${not empty list} ${empty maybe} ${empty array} ${empty map.k1} ${!(n > 0)}",
        "${n > 0 && text.length() > 3 || empty list ? text : 'none'}",
        "${day} ${day == 'TUESDAY'} ${day.value} <c:out value='${day}'/> ${day.plus(n)}",
        "${date.year} ${date.plusDays(n).dayOfMonth} ${date.monthValue}",
        "${list[0]} ${list[n - 1]} ${array[0]} ${map['k' += n]} ${map.size.width} ${list.size()}",
        "${text.indexOf('b')} ${text.indexOf(98)} ${String.format('%s-%s', n, text)} ${Math.abs(-n)}",
        "${Integer.MAX_VALUE - n} ${DayOfWeek.MONDAY == day} ${optional.orElse('none')}",
        "${fn:length(list)} ${fn:escapeXml(text)} ${fn:contains(text, 'bed')} ${fn:join(fn:split(text, ' '), '+')}",
        "${site:javaScript(text)} ${requestScope.n} ${requestScope['k' += n]} ${pageContext.findAttribute('n')}",
        "${[n, text]} ${{'n': n}.n} ${{n}} ${(x -> x + n)(1)} ${sizes.stream().map(s -> s.width).sum()}",
        "${twice = n * 2; twice + 1}",
        "<c:out value='${maybe}' default='${n}'/> <c:out value='${list}'/> <c:url value='/p/${n}'/>",
        "<c:forEach var='s' items='${sizes}' varStatus='at'>${at.count}:${s.width}${at.current.unit}${at.last} </c:forEach>",
        "<c:forEach var='s' items='${sizes}' begin='${n}' end='2' varStatus='at'>${at.index}:${s.width} </c:forEach>",
        "<c:forEach var='s' items='${sizes}' begin='1' step='2'>${s.width} </c:forEach>",
        "<c:forEach var='i' begin='0' end='${n}'>${sizes[i].unit} </c:forEach>",
        "<c:forEach var='e' items='${map}'>${e.key == 'size' ? e.value.width : ''}</c:forEach>",
        "<c:forEach var='i' items='${array}'>${i}</c:forEach><c:forTokens var='w' items='${text}' delims=' '>[${w}]</c:forTokens>",
        "<c:forEach var='s' items='#{sizes}'>${s.width}</c:forEach>",
        "<c:set var='second' value='${sizes[1]}'/>${second.width}",
        "<c:set var='sum' value='${0}'/><c:forEach var='s' items='${sizes}'><c:set var='sum' value='${sum + s.width}'/></c:forEach>${sum}",
        "<c:set var='s' value='${sizes[1]}'/><cache:fragment ttl='1h'><cache:fragment ttl='1h'>${s.width}</cache:fragment></cache:fragment>",
        "<cache:each var='s' items='${sizes}' varStatus='at' ttl='1h'>${at.index}:${s.width} </cache:each>",
        "<cache:each var='s' items='${sizes}' if='#{s.width > 1}' tags='unit-#{s.unit}' ttl='1h'>${s.width} </cache:each>",
        "<c:choose><c:when test='${n == 0}'>none</c:when><c:otherwise>${list[0]}</c:otherwise></c:choose>",
        "<c:if test='${n > 1}' var='many'/>${many}",
        "<fmt:formatNumber value='${price}' var='shown'/>${shown} <spring:eval expression='sizes[1].width'/>"
      })
  default void eachKindOfExpressionShowsEachValueAndIsAHit(String body) {
    String view = block("", body);
    Browser guest = twins().guest();

    for (int n = 0; n < 3; n++) {
      Map<String, ?> model = values(n);
      guest.get(view, catalog -> model);
    }
    for (int n = 0; n < 3; n++) {
      Map<String, ?> model = values(n);
      guest.get(view, catalog -> model).wasHit();
    }
    Warnings.assertNone();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<c:out value='${product.name}'/>",
        "<c:set var='p' value='${product}'/>${p.name}",
        "<c:set var='views' value='${product.views}'/>${product.name}",
        "<c:forEach var='p' items='${[product]}'>${p.name}</c:forEach>",
        "<c:if test='${not empty product and product.views >= 0}'>${product.name}</c:if>",
        "<t:name item='${product}'/>",
        "<t:cachedName item='${product}'/>",
        "<jsp:include page='/parts/product.jsp'/>"
      })
  default void aCounterThatIsNotPrintedCostsNoHitWhereverItsOwnerGoes(String body) {
    String view = block("", body);
    Browser.Model counted =
        catalog -> {
          Product product = catalog.product(1);
          product.countView();
          return Map.of("product", product);
        };

    twins().guest().get(view, BED).shows("Bed");
    twins().guest().get(view, counted).shows("Bed").wasHit();
    twins().guest().get(view, catalog -> Map.of("product", catalog.product(2)));
  }

  @Test
  default void aTagFileInsideItselfKeepsEachCallsAttribute() {
    twins().write("WEB-INF/tags/after.tag", ATTRIBUTE + "<jsp:doBody/>${item}");
    String view = block("", "<t:after item='${a}'><t:after item='${b}'/></t:after>");

    cachedAs(twins().guest(), view, catalog -> Map.of("a", "x", "b", "x"), "xx");
    cachedAs(twins().guest(), view, catalog -> Map.of("a", "y", "b", "x"), "xy");
    cachedAs(twins().guest(), view, catalog -> Map.of("a", "x", "b", "y"), "yx");
  }

  @Test
  default void aGetterInATagFileReadsAThreadLocal() {
    twins().write("WEB-INF/tags/offer.tag", ATTRIBUTE + "${item.offer}");

    eachSeesTheirOwn(block("", "<t:offer item='${product}'/>"), BED, "Bed for ann", "Bed for bob");
  }

  @Test
  default void anObjectThatTheNextItemReadsIsSetOnEveryVisit() {
    String view =
        twins()
            .page(
                "<cache:each var='s' items='${sizes}' ttl='1h'>${last.width}&lt;${s.width} <c:set var='last' value='${s}'/></cache:each>");

    for (int n : List.of(0, 0, 2)) {
      twins().guest().get(view, catalog -> values(n)).shows("&lt;1 1&lt;" + n + " " + n + "&lt;3");
    }
    Warnings.assertOne(view, "`last`");
  }

  @Test
  default void aLoopInABlockRemovesAVariableOfTheSameName() {
    String view =
        twins()
            .page(
                "<c:set var='s' value='${param.s}'/><cache:fragment ttl='1h'><c:forEach var='s' items='${list}'/></cache:fragment>s=${s}");

    for (String query : List.of("", "", "?s=1", "?s=1")) {
      twins().guest().get(view + query, catalog -> values(1)).shows("s=");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<fmt:message key='note'/>",
        "<fmt:message>note</fmt:message>",
        "<spring:message code='${\"no\" += \"te\"}'/>",
        "<t:note/>",
        "<jsp:include page='/parts/note.jsp'/>"
      })
  default void anEditedMessageShowsInEachTag(String message) throws IOException {
    String view = block("", message);
    twins().editMessages("bye=", "note=Open\nbye=");
    try {
      cachedAs(twins().guest(), view, "Open");
      twins().editMessages("Open", "Shut");
      cachedAs(twins().guest(), view, "Shut");
    } finally {
      twins().editMessages("note=Shut\n", "");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"hasRole('OWNER')", "@auth.isAdmin()", "${\"hasRole('OWNER')\"}"})
  default void authorizeHasAnEntryForEachAnswer(String access) {
    String quoted = access.replace("\"", "\\\"");
    String view =
        block("", SECURITY + "Menu <sec:authorize access=\"" + quoted + "\">Close</sec:authorize>");

    eachSeesTheirOwn(view, "Menu Close", "Menu");
    twins().signIn("cat").get(view).shows("Menu").wasHit();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<sec:authentication property='principal.displayName'/>",
        "<sec:authentication property='principal' var='me'/>${me.displayName}"
      })
  default void authenticationShowsAProfileEdit(String name) {
    String view =
        block(
            "",
            SECURITY + "<sec:authorize access='isAuthenticated()'>" + name + "</sec:authorize>");
    Browser ann = twins().signIn("ann");

    cachedAs(ann, view, "ann");
    cachedAs(twins().guest(), view, "");
    cachedAs(twins().signIn("bob"), view, "bob");
    cachedAs(ann.open("/profile?name=Annie"), view, "Annie");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<sec:authorize access='@auth.isAdmin()'>${auth.secret()}</sec:authorize>",
        "<sec:authorize access='@auth.isAdmin()' var='admin'/>${admin}",
        "<sec:authorize url='/cart'>${auth.user()}</sec:authorize>",
        "<sec:authentication property='principal.signature'/>",
        "<sec:authentication property='principal.signature' htmlEscape='false'/>",
        "<sec:authentication property='principal.signature' var='line'/>${line}"
      })
  default void aSecurityTagWorksItsAnswerOutOnce(String tag) {
    String name = "check" + Integer.toUnsignedString(tag.hashCode());
    twins().write("WEB-INF/tags/" + name + ".tag", SECURITY + tag);
    twins().page("parts/" + name, SECURITY + tag);

    for (String body :
        List.of(
            SECURITY + tag, "<t:" + name + "/>", "<jsp:include page='/parts/" + name + ".jsp'/>")) {
      eachMakesTheSameCalls(block("", body), catalog -> Map.of());
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<c:set target='${product}' property='name' value='Cot'/>",
        "<c:set target='${product.brand}' property='name' value='Birk'/>",
        "<jsp:setProperty name='product' property='name' value='Cot'/>"
      })
  default void aBlockThatSetsAPropertyAlwaysDoesAndSaysSo(String tag) {
    String view =
        twins()
            .page(
                "<cache:fragment ttl='1h'>"
                    + tag
                    + "</cache:fragment>${product.name} ${product.brand.name}");
    for (int i = 0; i < 3; i++) {
      twins().guest().get(view, BED).hadHits(0);
    }
    Warnings.assertOne(view, "it changes `product", "Change it before the block.");
  }

  @Test
  default void aBlockMaySetAPropertyOfItsOwnObject() {
    String view =
        block(
            "",
            "<c:set var='m' value=\"${{'a': 0}}\"/><c:set target='${m}' property='a' value='${n}'/>${m.a}");
    for (int n = 0; n < 2; n++) {
      Map<String, ?> model = values(n);
      cachedAs(twins().guest(), view, catalog -> model, "" + n);
    }
  }

  @Test
  default void aCustomTagNarrowsOnlyTheBlockThatHoldsIt() {
    String view =
        twins()
            .page(
                "<cache:fragment ttl='1h'><site:print name='x'/></cache:fragment> <cache:fragment ttl='1h'>Menu</cache:fragment>");

    twins().signIn("ann").get(view).shows("null Menu");
    twins().signIn("bob").get(view).hadHits(1);
    Warnings.assertOne(view, "ignore=\"site:print\"");
  }

  @Test
  default void aScriptletInAnIncludedPageOrTagFileNeverReachesAnotherUser() {
    String user = "<%= dev.dollhouse.scenarios.reads.shop.Ctx.user() %>";
    twins().page("parts/user", user);
    twins().write("WEB-INF/tags/user.tag", user);

    eachSeesTheirOwn(block("", "<jsp:include page='/parts/user.jsp'/>"), "ann", "bob");
    eachSeesTheirOwn(block("", "<t:user/>"), "ann", "bob");
    assertThat(Warnings.take()).hasSize(2).allMatch(warning -> warning.contains("`scriptlet`"));
  }

  @Test
  default void aFunctionRunsOnEachHitUnlessItIsIgnored() {
    String call = "${site:threadsUser()}";

    eachSeesTheirOwn(block("", call), "ann", "bob");
    String ignored = block("ignore='site:threadsUser'", "", call);
    twins().signIn("ann").getCached(ignored).shows("ann");
    twins().signIn("bob").getCached(ignored).shows("ann").wasHit();
  }
}
