package dev.dollhouse.boot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.scenarios.pages.Browser;
import dev.dollhouse.scenarios.pages.Reply;
import dev.dollhouse.scenarios.site.Warnings;
import jakarta.servlet.Filter;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.beans.factory.support.BeanDefinitionRegistryPostProcessor;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.boot.web.servlet.FilterRegistration;
import org.springframework.boot.web.servlet.FilterRegistrationBean;
import org.springframework.web.util.ContentCachingResponseWrapper;

/**
 * Guest pages of the shop on one embedded server, with filters of the usual kinds and its
 * compression on.
 */
abstract class GuestPagesSuite extends InShop {
  /** Returns {@code Tomcat} or {@code Jetty}. */
  abstract String server();

  @Override
  final RunningShop start() {
    return new RunningShop(
        server(),
        beans -> {
          beans.registerBean("byName", FilterRegistrationBean.class, GuestPagesSuite::audit);
          beans.registerBean("keeping", Filter.class, () -> GuestPagesSuite::keepBrands);
        },
        "--dollhouse.pages=/* 1h",
        "--server.compression.enabled=true",
        "--server.compression.min-response-size=100B");
  }

  private static FilterRegistrationBean<Filter> audit() {
    var registration =
        new FilterRegistrationBean<Filter>(
            (request, response, chain) -> {
              ((HttpServletResponse) response)
                  .setHeader("Audited", request.getServletContext().getServerInfo());
              chain.doFilter(request, response);
            });
    registration.addServletNames("dispatcherServlet");
    return registration;
  }

  /**
   * Keeps the body of a brand's page, as a filter that logs it does, and marks a page private on
   * request.
   */
  private static void keepBrands(
      ServletRequest request, ServletResponse response, FilterChain chain)
      throws IOException, ServletException {
    if (request.getParameter("private") != null) {
      ((HttpServletResponse) response).setHeader("Cache-Control", "private");
    }
    if (((HttpServletRequest) request).getRequestURI().contains("/brands/")) {
      var kept = new ContentCachingResponseWrapper((HttpServletResponse) response);
      chain.doFilter(request, kept);
      kept.copyBodyToResponse();
    } else {
      chain.doFilter(request, response);
    }
  }

  private Browser speaking(String languages) {
    return shop.guest().header("Accept-Language", languages).header("Accept-Encoding", "gzip, br");
  }

  @ParameterizedTest
  @ValueSource(strings = {"/catalog", "/products/1", "/brands/1", "/order"})
  void eachPageHitsAndIsCompressed(String url) {
    // From then on Dollhouse searches each view's attributes, which is no filter's read of them.
    var unused = cache.lazy(() -> url);
    speaking("en").get(url).hasStatus(200).wasStored();

    Reply hit =
        speaking("en").cookie("_ga", "1").cookie("__cf_bm", "2").get(url).hasStatus(200).wasHit();

    assertThat(hit.header("Content-Encoding")).isEqualTo("gzip");
    assertThat(hit.text()).endsWith("</html>");
    assertThat(hit.header("Audited")).containsIgnoringCase(server());
  }

  @Test
  void aPageInOneLanguageHasOneCopy() {
    speaking("en").get("/cases/role").wasStored();

    assertThat(speaking("en-US,en;q=0.9").get("/cases/role").wasHit().header("Content-Language"))
        .isEqualTo("en-US");
    assertThat(speaking("de").get("/cases/role").wasHit().header("Content-Language"))
        .isEqualTo("de");
    shop.guest().get("/cases/role").wasHit();
  }

  @Test
  void aTranslatedPageHasOneCopyForEachLanguage() {
    for (int round = 0; round < 2; round++) {
      assertThat(speaking("en").get("/catalog").text()).contains("Catalogue", "4.75");
      assertThat(speaking("de").get("/catalog").text()).contains("Katalog", "4,75");
    }

    assertThat(speaking("de").get("/catalog").wasHit().header("Vary"))
        .contains("Accept-Language", "HX-Request");
  }

  @ParameterizedTest
  @ValueSource(strings = {"/catalog", "/products/1?private"})
  void aMissHasSpringSecuritysHeadersWhetherOrNotItIsStored(String url) {
    Reply miss = shop.guest().get(url).hasStatus(200);

    assertThat(miss.header("X-Frame-Options")).isEqualTo("DENY");
    assertThat(miss.header("Cache-Status").contains("; stored"))
        .isEqualTo(!url.endsWith("private"));
  }

  @FilterRegistration(name = "last", servletNames = "dispatcherServlet", matchAfter = true)
  static final class LastAudit implements Filter {
    @Override
    public void doFilter(ServletRequest request, ServletResponse response, FilterChain chain)
        throws IOException, ServletException {
      audit().getFilter().doFilter(request, response, chain);
    }
  }

  @Test
  void aFilterThatAHitWouldSkipTurnsPagesOff() {
    // Defined after the starter's beans, as by another library's auto-configuration.
    BeanDefinitionRegistryPostProcessor later =
        beans -> beans.registerBeanDefinition("last", new RootBeanDefinition(LastAudit.class));
    try (var late =
        new RunningShop(
            server(),
            beans -> beans.registerBean(BeanDefinitionRegistryPostProcessor.class, () -> later),
            "--dollhouse.pages=/* 1h")) {
      Warnings.assertOne("the filters [last] may run after Dollhouse's");

      Reply reply = late.guest().get("/catalog").wasBypassed("a filter may come after Dollhouse");

      assertThat(reply.header("Audited")).containsIgnoringCase(server());
    }
  }

  @Test
  void aRegistrationThatAsksToBeMatchedAfterOthersRunsOnAHit() {
    FilterRegistrationBean<Filter> last = audit();
    last.setMatchAfter(true);
    try (var other =
        new RunningShop(
            server(),
            beans -> beans.registerBean("last", FilterRegistrationBean.class, () -> last),
            "--dollhouse.pages=/* 1h")) {
      other.guest().get("/catalog").wasStored();

      assertThat(other.guest().get("/catalog").wasHit().header("Audited"))
          .containsIgnoringCase(server());
    }
  }

  @Test
  void theFormOfAHitCanBeSent() {
    shop.guest().get("/order").wasStored();
    Browser guest = shop.guest();

    String token = RunningShop.tokenOf(guest.get("/order").wasHit());

    guest.send("POST", "/order?name=Gil&_csrf=" + token).hasStatus(302);
  }
}
