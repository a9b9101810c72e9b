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
  void oneClickShowsEachMistakesFindings() throws Exception {
    try (Browser alice = new Browser(shop.url())) {
      alice.signIn("alice", "teapot");
      alice.open("/mistakes");
      assertThat(alice.texts(".findings")).isEmpty();

      alice.click("#visit");

      alice.screenshot("mistakes");
      assertThat(alice.texts("#footer .findings b")).contains("unbounded-key", "same-content");
      assertThat(alice.texts("#menu .findings b")).contains("key-product", "same-content");
      assertThat(alice.texts("#ids .findings b")).contains("unbounded-key");
      assertThat(alice.texts("#user .findings b")).containsExactly("undeclared-input");
    }
  }
}
