package dev.dollhouse.demo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.testservers.Await;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.RegisterExtension;

@ExtendWith(NeedsBrowser.class)
class BrowserIT {
  private static final String JSP = ".switch a:last-child";

  @RegisterExtension static final RunningShop shop = new RunningShop(Server.JETTY_12);

  @Test
  void twoCustomersAddFromTheSameCachedCardsAndEachSeesTheirOwnCart() throws Exception {
    try (Browser alice = new Browser(shop.url());
        Browser bob = new Browser(shop.url())) {
      alice.signIn("alice", "teapot");
      bob.signIn("bob", "teapot");
      alice.open("/categories/kitchen");
      assertThat(alice.texts(".card[data-rendered]")).as("outlined cards").hasSize(12);
      bob.open("/categories/kitchen");
      assertThat(bob.texts(".card[data-rendered]")).isEmpty();

      addCachedCard(bob, 2, "1", "1 in cart");
      addCachedCard(alice, 1, "1", "1 in cart");
      alice.click(JSP);
      addCachedCard(alice, 1, "2", "2 in cart");
      alice.screenshot("list");
      bob.click(JSP);
      assertThat(bob.texts(".card[data-rendered]")).isEmpty();
      addCachedCard(bob, 3, "2", "1 in cart", "1 in cart");
      addCachedCard(bob, 2, "3", "2 in cart", "1 in cart");

      List<String> names = alice.texts(".card h2");
      alice.click(".cart");
      bob.click(".cart");
      assertThat(alice.texts(".item")).containsExactly("2 × " + names.get(0));
      assertThat(bob.texts(".item"))
          .containsExactlyInAnyOrder("2 × " + names.get(1), "1 × " + names.get(2));
      bob.screenshot("cart");

      bob.click(".account button");
      bob.open("/jsp/categories/kitchen");
      assertThat(bob.texts(".cart, .in-cart")).isEmpty();
    }
  }

  @Test
  void theBarTellsAGuestThatTheWholePageWasAHit() throws Exception {
    String shown = "[data-page]:not([hidden])";
    try (Browser guest = new Browser(shop.url())) {
      guest.open("/categories/garden");
      assertThat(guest.texts(shown)).hasSize(2).first().asString().matches("0 hits|1 hit");

      guest.open("/categories/garden");
      assertThat(guest.texts(shown)).containsExactly("Whole page from the cache");
      assertThat(guest.texts("[data-metric=sql]")).containsExactly("0");
      assertThat(guest.texts("[data-rendered]")).isEmpty();
      guest.screenshot("whole-page");
    }
  }

  @Test
  void anAdminSchedulesAPurgeAndCancelsIt() throws Exception {
    try (Browser admin = new Browser(shop.url())) {
      admin.signIn("admin", "attic");
      admin.scrollTo(".ranking");
      admin.screenshot("home");
      admin.click(".ranking li:last-child a");
      assertThat(admin.texts(".stock")).singleElement().asString().endsWith("in stock");
      admin.screenshot("product");

      admin.click(".controls");
      admin.click("#launch button");
      assertThat(admin.texts(".purges small")).singleElement().asString().contains("product/1");
      admin.scrollTo(".purges");
      admin.screenshot("controls");
      admin.click(".purges button");
      assertThat(admin.texts(".purges li")).isEmpty();
    }
  }

  @Test
  void backAfterSigningOutShowsNothingOfTheLastCustomer() throws Exception {
    try (Browser alice = new Browser(shop.url())) {
      alice.signIn("alice", "teapot");
      alice.click(".menu a");
      alice.click(JSP);
      alice.click(".card > a");
      alice.click(".buy button");
      alice.click(".cart");
      alice.click(".account button");

      for (int page = 0; page < 6; page++) {
        alice.back();
        Await.until(
            "a guest's page shows",
            () ->
                "Sign in"
                    .equals(
                        alice.script(
                            "return document.querySelector('.masthead .button')?.innerText")));
        assertThat(alice.texts(".account, .rewards, .in-cart, .item")).isEmpty();
      }
    }
  }

  @Test
  void aDoubleClickCountsOnceInEveryForm() throws Exception {
    try (Browser admin = new Browser(shop.url())) {
      admin.open("/sign-in/products/20");
      admin.type("#name", "admin");
      admin.type("#password", "attic");
      admin.doubleClick("main button");
      admin.doubleClick(".buy button");
      assertThat(admin.texts(".in-cart")).containsExactly("1 in cart");

      for (String form : List.of(".facts .edit", ".reviews .edit")) {
        admin.click(form);
        admin.type("textarea", "\nTwice.");
        admin.doubleClick("main button");
      }
      assertThat(admin.texts(".product .lead, .reviews li:first-child p"))
          .hasSize(2)
          .allMatch(text -> text.endsWith(".\nTwice."));

      admin.open("/jsp/categories/lighting");
      admin.doubleClick(".buy button");
      admin.click(".cart");
      assertThat(admin.texts(".count")).containsExactly("2");
      admin.doubleClick(".lines button");
      assertThat(admin.texts(".count")).containsExactly("1");

      admin.doubleClick(".account button");
      assertThat(admin.texts("h1")).containsExactly("Fine furniture for very small homes");
    }
  }

  @Test
  void theBarSaysWhenDevModeRanTheSqlOfAHit() throws Exception {
    try (RunningShop dev = new RunningShop(Server.JETTY_12, "-Ddollhouse.mode=dev")) {
      dev.start();
      try (Browser alice = Browser.phone(dev.url())) {
        alice.signIn("alice", "teapot");
        alice.open("/categories/lounge");
        Set<List<String>> bars = new HashSet<>();
        for (int reload = 0; reload < 6; reload++) {
          alice.open("/categories/lounge");
          bars.add(alice.texts("[data-metric=sql], #checked:not([hidden])"));
        }
        assertThat(bars).containsOnly(List.of("0"), List.of("2", "Dev mode checked a hit"));
      }
    }
  }

  private static void addCachedCard(Browser browser, int card, String count, String... notes) {
    browser.click(".card:nth-child(%s) button".formatted(card));
    assertThat(browser.texts("[data-metric=misses]")).containsExactly("0");
    assertThat(browser.texts(".count")).containsExactly(count);
    assertThat(browser.texts(".in-cart")).containsExactly(notes);
  }
}
