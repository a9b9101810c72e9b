package dev.dollhouse.demo;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.RegisterExtension;

@ExtendWith(NeedsBrowser.class)
class MistakesButtonIT {
  @RegisterExtension
  static final RunningShop shop =
      new RunningShop(Server.JETTY_12, "-Ddollhouse.mode=dev").expectingWarning("] mistakes/");

  @Test
  void oneClickShowsAGuestEachMistakesFindings() throws Exception {
    try (Browser guest = new Browser(shop.url())) {
      guest.open("/mistakes");
      assertThat(guest.texts(".findings")).isEmpty();

      guest.click("#visit");

      assertThat(guest.texts("#progress")).containsExactly("Found so far: 4 of 4, shown below.");
      guest.screenshot("mistakes");
      assertThat(guest.texts("#footer .findings b")).contains("unbounded-key", "same-content");
      assertThat(guest.texts("#menu .findings b")).contains("key-product", "same-content");
      assertThat(guest.texts("#ids .findings b")).contains("unbounded-key");
      assertThat(guest.texts("#user .findings b")).containsExactly("undeclared-input");
    }
  }
}
