package dev.dollhouse.demo;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.jsoup.nodes.Element;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FormsIT {
  @RegisterExtension static final RunningShop shop = new RunningShop(Server.JETTY_12);

  @Test
  void everyAccountOnTheSignInPageCanSignInAndOut() throws Exception {
    List<Element> accounts = shop.guest().get("/sign-in").html().select("tr:has(td)");
    assertThat(accounts).hasSize(3);
    for (Element account : accounts) {
      Visitor visitor = shop.guest().signIn(account.child(0).text(), account.child(1).text());
      Page home = visitor.submit(visitor.get("/"), ".account form", Map.of());
      assertThat(home.text(".masthead .button")).isEqualTo("Sign in");
    }
  }

  @Test
  void aWrongPasswordIsRefused() throws Exception {
    Visitor guest = shop.guest();
    Page page = guest.submit(guest.get("/sign-in"), Map.of("name", "admin", "password", "teapot"));
    assertThat(page.status()).isEqualTo(400);
    assertThat(page.text(".error")).contains("do not match");
    assertThat(guest.get("/").html().select(".account")).isEmpty();
  }

  @Test
  void signingInReplacesTheSession() throws Exception {
    Visitor visitor = shop.guest();
    visitor.get("/sign-in");
    List<String> before = visitor.cookies();
    assertThat(visitor.signIn("bob", "teapot").cookies()).doesNotContainAnyElementsOf(before);
  }

  @Test
  void onlyAnAdminMayEdit() throws Exception {
    assertThat(shop.guest().get("/admin/reviews/1").url()).hasPath("/sign-in/admin/reviews/1");

    Visitor alice = shop.customer("alice");
    Map<String, String> edit =
        Map.of("_csrf", alice.token(), "version", "0", "stars", "1", "text", "Mine now.");
    for (Page page :
        List.of(alice.get("/admin/products/1"), alice.post("/admin/reviews/1", edit))) {
      assertThat(page.status()).isEqualTo(403);
      assertThat(page.text(".lead")).isEqualTo("Only an admin may edit the shop.");
      assertThat(page.text(".account b")).isEqualTo("alice");
    }
  }

  @Test
  void aFormNeedsItsOwnSessionsToken() throws Exception {
    Visitor admin = shop.admin();
    Page form = admin.get("/admin/reviews/2");
    for (String token : List.of("", shop.admin().token())) {
      Page page = admin.submit(form, Map.of("_csrf", token, "text", "Not from this form."));
      assertThat(page.status()).isEqualTo(403);
      assertThat(page.text(".lead")).contains("That form has expired");
    }
    assertThat(admin.get("/admin/reviews/2").text("#text")).isEqualTo(form.text("#text"));
    assertThat(shop.guest().post("/sign-in", Map.of("name", "admin", "password", "attic")).status())
        .isEqualTo(403);
  }

  @ParameterizedTest
  @CsvSource({
    "products, name, ' ', 1, 1 to 60 characters",
    "products, name, x, 61, 1 to 60 characters",
    "products, description, x, 251, 1 to 250 characters",
    "products, price, 0.00, 1, from 0.01 to 9999.99",
    "products, price, -3, 1, from 0.01 to 9999.99",
    "products, price, 1.999, 1, from 0.01 to 9999.99",
    "products, price, free, 1, from 0.01 to 9999.99",
    "reviews, stars, 6, 1, 1 to 5 stars",
    "reviews, text, '', 1, 1 to 200 characters",
    "reviews, text, x, 201, 1 to 200 characters"
  })
  void aBadFieldIsNamedAndNothingIsSaved(
      String kind, String field, String value, int times, String message) throws Exception {
    Visitor admin = shop.admin();
    String path = "/admin/" + kind + "/3";
    Page form = admin.get(path);

    Page refused = admin.submit(form, Map.of(field, value.repeat(times)));

    assertThat(refused.status()).isEqualTo(400);
    assertThat(refused.html().select(".error").eachAttr("id")).containsExactly(field + "-error");
    assertThat(refused.text(".error")).contains(message);
    assertThat(admin.get(path).body()).isEqualTo(form.body());
  }

  @Test
  void aRefusedFormKeepsWhatWasTyped() throws Exception {
    Visitor admin = shop.admin();
    Page refused =
        admin.submit(admin.get("/admin/products/4"), Map.of("name", "Stool", "price", "cheap"));
    assertThat(refused.html().select("#name, #price").eachAttr("value"))
        .containsExactly("Stool", "cheap");
  }

  @Test
  void anOutdatedFormDoesNotOverwriteANewerEdit() throws Exception {
    Visitor admin = shop.admin();
    Page form = admin.get("/admin/reviews/5");
    admin.submit(form, Map.of("text", "First."));

    Page conflict = admin.submit(form, Map.of("text", "Second."));

    assertThat(conflict.status()).isEqualTo(409);
    assertThat(conflict.text(".error")).contains("Someone else");
    assertThat(conflict.text("#text")).isEqualTo("First.");
    assertThat(admin.submit(conflict, Map.of("text", "Third.")).body()).contains("Third.");
  }

  @ParameterizedTest
  @CsvSource({"products/30, name", "reviews/130, text"})
  void aFormThatIsSentSeveralTimesIsSavedOnce(String entity, String field) throws Exception {
    Visitor admin = shop.admin();
    Page form = admin.get("/admin/" + entity);
    Callable<Page> save = () -> admin.submit(form, Map.of(field, "Saved once"));

    List<Page> answers = new ArrayList<>(atOnce(save));
    answers.add(save.call());

    for (Page answer : answers) {
      assertThat(answer.status()).isEqualTo(200);
      assertThat(answer.text(".cards")).contains("Saved once");
    }
    assertThat(admin.get("/admin/" + entity).html().expectFirst("[name=version]").val())
        .isEqualTo("1");
  }

  @Test
  void aLaunchThatIsSentSeveralTimesIsScheduledOnce() throws Exception {
    Visitor admin = shop.admin();
    Page controls = admin.get("/admin/controls");
    Map<String, String> launch =
        Map.of("product", "500", "at", LocalDateTime.now(ZoneOffset.UTC).plusDays(1).toString());

    for (Page answer : atOnce(() -> admin.submit(controls, "#launch", launch))) {
      assertThat(answer.status()).isEqualTo(200);
      assertThat(answer.html().select(".purges li")).hasSize(1);
    }
  }

  @ParameterizedTest
  @CsvSource({"reviews/140, text, 200, .reviews p", "products/40, description, 250, .lead"})
  void aLineBreakOrAnEmojiCountsAsOneCharacter(String entity, String field, int most, String shown)
      throws Exception {
    Visitor admin = shop.admin();
    String path = "/admin/" + entity + "?from=product";
    String text = "One\r\n\r\n" + "🏠".repeat(most - 5);

    assertThat(admin.submit(admin.get(path), Map.of(field, text + "!")).status()).isEqualTo(400);
    Page saved = admin.submit(admin.get(path), Map.of(field, text));

    assertThat(saved.status()).isEqualTo(200);
    assertThat(saved.html().select(shown))
        .extracting(Element::wholeText)
        .contains(text.replace("\r", ""));
  }

  @Test
  void typedTextStaysTextOnAMissAndOnAHit() throws Exception {
    String text = "<b>\"Größe\"</b> & [[${7 * 7}]] __${user}__ 家";
    Visitor admin = shop.admin();
    Page list = admin.submit(admin.get("/admin/products/6"), Map.of("name", text));
    Page miss = admin.submit(admin.get(list.link("#product-6 li .edit")), Map.of("text", text));

    for (Page page : List.of(miss, admin.get(miss.url().toString()))) {
      assertThat(page.text("#product-6 h2")).isEqualTo(text);
      assertThat(page.text("#product-6 li p")).isEqualTo(text);
    }
    assertThat(admin.get("/products/6").html().title()).startsWith(text);
  }

  @Test
  void editingSomethingMissingIsNotFound() throws Exception {
    Visitor admin = shop.admin();
    assertThat(admin.get("/admin/reviews/99999").status()).isEqualTo(404);
    assertThat(admin.post("/admin/products/x", Map.of("_csrf", admin.token())).status())
        .isEqualTo(404);
  }

  @Test
  void theCartAddsUpItsLinesAndLetsOneBeRemoved() throws Exception {
    Visitor admin = shop.admin();
    Page product =
        admin.submit(admin.get("/admin/products/7?from=product"), Map.of("price", "2.25"));
    admin.submit(product, Map.of());
    Page added = admin.submit(product, Map.of());
    assertThat(added.url()).hasPath("/products/7");
    assertThat(added.text(".in-cart")).isEqualTo("2 in cart");

    Page cart = admin.get("/cart");
    assertThat(cart.text(".item")).isEqualTo("2 × " + product.text("h1"));
    assertThat(cart.text("tfoot .price")).isEqualTo("$4.50");

    Page empty = admin.submit(cart, Map.of());
    assertThat(empty.text(".count")).isEqualTo("0");
    assertThat(empty.text(".lead")).startsWith("Nothing here yet");
  }

  @Test
  void theCartTakesOnlyRealProductsFromItsOwner() throws Exception {
    assertThat(shop.guest().get("/cart").url()).hasPath("/sign-in/cart");

    Visitor bob = shop.customer("bob");
    assertThat(bob.post("/cart/505", Map.of("_csrf", bob.token())).status()).isEqualTo(404);
    Page refused = bob.post("/cart/1", Map.of("_csrf", shop.customer("alice").token()));
    assertThat(refused.status()).isEqualTo(403);
    assertThat(refused.text(".count")).isEqualTo("0");
  }

  private static List<Page> atOnce(Callable<Page> request) throws Exception {
    ExecutorService threads = Executors.newCachedThreadPool();
    try {
      List<Page> answers = new ArrayList<>();
      for (Future<Page> answer : threads.invokeAll(Collections.nCopies(4, request))) {
        answers.add(answer.get());
      }
      return answers;
    } finally {
      threads.shutdownNow();
    }
  }
}
