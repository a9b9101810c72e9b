package dev.dollhouse.demo;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.Keys;

/** The page at {@code /_dollhouse} on a phone, and by keyboard. */
@ExtendWith(NeedsBrowser.class)
@Execution(ExecutionMode.SAME_THREAD)
class DevPageAccessIT {
  private static final String PAGE = "/_dollhouse";

  /** Gives the label of the focused element, or else says what is wrong with the focus. */
  private static final String FOCUS =
      """
      const it = document.activeElement;
      const label = it.ariaLabel || (it.labels?.[0] ?? it).innerText.split('\\n')[0];
      const box = it.getBoundingClientRect();
      const header = document.querySelector('header');
      const top = header.contains(it) ? 0 : Math.max(0, header.getBoundingClientRect().bottom);
      const inView = it.role === 'region'
          ? box.bottom > top && box.top < innerHeight
          : box.top >= top - 1 && box.bottom <= innerHeight + 1;
      if (getComputedStyle(it).outlineStyle === 'none') return 'NO OUTLINE: ' + label;
      return inView ? label : 'OUT OF VIEW: ' + label;
      """;

  @RegisterExtension
  static final RunningShop shop =
      new RunningShop(Server.JETTY_12, "-Ddollhouse.mode=dev").expectingWarning("] mistakes/");

  @BeforeEach
  void fillTheReport() throws Exception {
    Visitor guest = shop.guest();
    for (String example : guest.get("/mistakes").html().select(".examples a").eachAttr("href")) {
      guest.get(example);
    }
    shop.customer("alice").get("/products/13");
    shop.admin().get("/admin/products/13");
  }

  private static Browser open(boolean onPhone) throws Exception {
    Browser browser = onPhone ? Browser.phone(shop.url()) : new Browser(shop.url());
    browser.open(PAGE);
    return browser;
  }

  /** Returns the text of each matching element that meets a condition on {@code it} and its box. */
  private static List<?> those(Browser browser, String selector, String condition) {
    return (List<?>)
        browser.script(
            "return [...document.querySelectorAll(arguments[0])].filter(it => {"
                + " const box = it.getBoundingClientRect(); return "
                + condition
                + "; }).map(it => it.textContent.slice(0, 80))",
            selector);
  }

  @Test
  void onAPhoneNothingScrollsSidewaysAndEachReasonHasALineOfItsOwn() throws Exception {
    try (Browser phone = open(true)) {
      phone.click(".audit button");
      phone.script("document.querySelectorAll('details').forEach(each => each.open = true)");

      assertThat(phone.script("return document.documentElement.scrollWidth")).isEqualTo(390L);
      assertThat(those(phone, ".card", "it.scrollWidth > it.clientWidth")).isEmpty();
      assertThat(those(phone, "#blocks td.n", "box.width > 0")).isNotEmpty();
      assertThat(those(phone, "tbody *", "box.left < 0 || box.right > 390")).isEmpty();
      assertThat(those(phone, ".reason", "box.width >= 250")).isNotEmpty();
      assertThat(those(phone, ".reason", "box.width < 250")).isEmpty();
      assertThat(phone.texts("summary code")).contains("/admin/products/13");
      phone.scrollTo("#blocks tbody tr");
      phone.screenshot("report-phone");
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void tabVisitsEveryControlInOrderAndShowsTheFocus(boolean onPhone) throws Exception {
    try (Browser browser = open(onPhone)) {
      List<String> stops = new ArrayList<>();
      while (stops.size() < 200 && !stops.contains("Audit the store")) {
        browser.press(Keys.TAB);
        stops.add((String) browser.script(FOCUS));
      }

      assertThat(stops)
          .noneMatch(stop -> stop.startsWith("NO OUTLINE") || stop.startsWith("OUT OF VIEW"))
          .startsWith("Findings", "Blocks", "Requests", "Store", "JSON", "Refresh")
          .containsSubsequence("Purge all and start over", "Blocks", "Examples", "Recent requests")
          .endsWith("Purge by tag", "Purge", "Purge by pattern", "Purge", "Audit the store");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          false | a,b   | Nothing was purged: no valid entry has the tag “a” or “b”.
          true  | a,b   | Nothing was purged: no valid entry has the tag “a” or “b”.
          false | prod* | “prod*” looks like a pattern. Purge it by pattern instead.
          """)
  void afterAPurgeTheFocusIsOnItsMessageBesideTheForm(boolean onPhone, String tag, String message)
      throws Exception {
    try (Browser browser = open(onPhone)) {
      for (int time = 0; time < 2; time++) {
        browser.type(".tag label input", tag);
        browser.enter();

        assertThat(browser.script(FOCUS)).isEqualTo(message);
        browser.press(Keys.TAB);
        assertThat(browser.script(FOCUS)).isEqualTo("Purge by tag");
      }
    }
  }
}
