package dev.dollhouse.demo;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.Keys;

/** The shop in a window that is 390 pixels wide, by pointer and by keyboard. */
@ExtendWith(NeedsBrowser.class)
class PhoneIT {
  @RegisterExtension
  static final RunningShop shop =
      new RunningShop(Server.JETTY_12, "-Ddollhouse.mode=dev").expectingWarning("] mistakes/");

  private static Browser phone;

  @BeforeAll
  static void openBrowser() throws Exception {
    phone = Browser.phone(shop.url());
    phone.signIn("admin", "attic");
  }

  @AfterAll
  static void closeBrowser() {
    phone.close();
  }

  @Test
  void noPageIsWiderThanTheWindow() throws Exception {
    phone.open("/products/1");
    phone.click(".buy button");
    phone.open("/mistakes");
    phone.click("#visit");
    for (String path :
        List.of(
            "/",
            "/categories/garden",
            "/jsp/categories/garden",
            "/products/1",
            "/cart",
            "/sign-in",
            "/admin/controls",
            "/admin/products/1",
            "/admin/reviews/1",
            "/mistakes",
            "/mistakes/footer",
            "/mistakes/menu",
            "/mistakes/ids",
            "/mistakes/user",
            "/attic")) {
      phone.open(path);
      phone.screenshot("phone" + path.replace('/', '-'));
      assertThat(phone.script("return document.documentElement.scrollWidth"))
          .as(path)
          .isEqualTo(390L);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"/", "/categories/kitchen", "/jsp/categories/kitchen", "/admin/controls"})
  void tabReachesEveryControlAndTheBarHidesNone(String path) {
    phone.open(path);
    // A field for a date and time takes a Tab for each of its parts.
    for (int presses = 0; presses < 150 && phone.texts("#outline:focus").isEmpty(); presses++) {
      phone.press(Keys.TAB);
      String focused = ":is(a, button, input, select):focus-within";
      assertThat(phone.isInView(focused)).as("%s", phone.texts(focused)).isTrue();
      phone.script("document.activeElement.classList.add('reached')");
    }
    assertThat(phone.texts(":is(a, button, select, input:not([type=hidden])):not(.reached)"))
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"/categories/lounge, 11", "/jsp/categories/lounge, 12", "/products/30, 30"})
  void addingToTheCartShowsThatItWorkedAndTabGoesOnFromThere(String path, int product)
      throws Exception {
    String buy = "#buy-" + product;
    phone.open(path);
    for (int count = 1; count <= 2; count++) {
      phone.click(buy + " button");
      assertThat(phone.texts(buy + " .in-cart")).containsExactly(count + " in cart");
      assertThat(phone.isInView(buy + " .in-cart")).isTrue();
    }
    phone.screenshot("phone-added");

    phone.press(Keys.TAB);
    phone.enter();
    assertThat(phone.texts(buy + " .in-cart")).containsExactly("3 in cart");
  }

  @ParameterizedTest
  @ValueSource(strings = {"/categories/bedroom", "/jsp/categories/bathroom", "/products/50"})
  void anEditedReviewComesBackInView(String path) throws Exception {
    phone.open(path);
    phone.click(".reviews li:last-child .edit");
    phone.type("#text", " Edited.");
    phone.press(Keys.TAB);
    phone.enter();

    assertThat(phone.texts(":target p")).singleElement().asString().endsWith(" Edited.");
    assertThat(phone.isInView(":target")).isTrue();
    phone.screenshot("phone-edited");
  }

  @ParameterizedTest
  @CsvSource({"/admin/products/60, price", "/admin/controls, product"})
  void aRefusedFormComesBackAtTheFieldThatIsWrong(String path, String field) {
    phone.open(path);
    phone.type("#" + field, "x");
    phone.enter();

    assertThat(phone.isInView("#" + field + ":focus")).isTrue();
    assertThat(phone.isInView("#" + field + "-error")).isTrue();
  }

  @Test
  void eachControlComesBackWithItsResultInView() {
    phone.open("/admin/controls");
    phone.click("#warehouse button");
    assertThat(phone.texts("#current-state")).containsExactly("It is working.");
    assertThat(phone.isInView("#current-state")).isTrue();

    phone.type("#product", "99");
    phone.doubleClick("#launch button");
    assertThat(phone.texts(".purges small")).singleElement().asString().contains("product/199");
    assertThat(phone.isInView(".purges li")).isTrue();

    phone.doubleClick(".purges button");
    assertThat(phone.texts("#scheduled + p")).containsExactly("There are none.");
    assertThat(phone.isInView("#scheduled + p")).isTrue();
  }
}
