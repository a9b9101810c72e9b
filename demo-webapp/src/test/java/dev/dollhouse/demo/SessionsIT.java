package dev.dollhouse.demo;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Signing in and out: where it leads, and what becomes of the forms of a session that has ended.
 */
class SessionsIT {
  private static final Map<String, String> ALICE = Map.of("name", "alice", "password", "teapot");

  @RegisterExtension static final RunningShop shop = new RunningShop(Server.JETTY_12);

  @ParameterizedTest
  @ValueSource(strings = {"/categories/kitchen", "/jsp/categories/kitchen", "/products/13"})
  void signingInToBuyLeadsToTheProductEvenAfterAWrongPassword(String path) throws Exception {
    Visitor guest = shop.guest();
    Page form = guest.get(guest.get(path).link(".buy a"));
    Page refused = guest.submit(form, Map.of("name", "alice", "password", "kettle"));

    Page product = guest.submit(refused, ALICE);

    assertThat(product.url()).hasPath("/products/13");
    assertThat(product.text(".buy button")).isEqualTo("Add to cart");
  }

  @ParameterizedTest
  @ValueSource(strings = {"/cart", "/admin/controls", "/admin/products/2", "/admin/reviews/2"})
  void signingInLeadsToThePageThatAskedForIt(String path) throws Exception {
    Visitor guest = shop.guest();
    Page page = guest.submit(guest.get(path), Map.of("name", "admin", "password", "attic"));
    assertThat(page.status()).isEqualTo(200);
    assertThat(page.url()).hasPath(path);
  }

  @ParameterizedTest
  @ValueSource(strings = {"/sign-in/", "/sign-in/attic", "/sign-in/products/1/more"})
  void anUnknownDestinationLeadsToTheFrontPage(String path) throws Exception {
    Visitor guest = shop.guest();
    assertThat(guest.submit(guest.get(path), ALICE).url()).isEqualTo(shop.url());
  }

  @Test
  void signingInTwiceWithOneFormKeepsTheSession() throws Exception {
    Visitor alice = shop.guest();
    Page form = alice.get("/sign-in");
    alice.submit(form, ALICE);
    alice.submit(alice.get("/products/1"), Map.of());

    Page again = alice.submit(form, ALICE);

    assertThat(again.url()).isEqualTo(shop.url());
    assertThat(again.text(".count")).isEqualTo("1");
  }

  @Test
  void anExpiredSignInFormIsShownAgain() throws Exception {
    Visitor visitor = shop.guest();
    Page form = visitor.get("/sign-in");
    visitor.signIn("bob", "teapot");

    Page refused = visitor.submit(form, ALICE);

    assertThat(refused.status()).isEqualTo(403);
    assertThat(refused.text(".error")).contains("expired");
    assertThat(refused.text(".account b")).isEqualTo("bob");
    assertThat(visitor.submit(refused, ALICE).text(".account b")).isEqualTo("alice");
  }

  @Test
  void theFormsOfAnEndedSessionChangeNothingAndLeadOnward() throws Exception {
    Visitor admin = shop.admin();
    Page product = admin.get("/products/3");
    admin.submit(product, Map.of());
    Page cart = admin.get("/cart");
    Page edit = admin.get("/admin/products/3");
    Page controls = admin.get("/admin/controls");
    admin.submit(product, ".account form", Map.of());

    Page signedOut = admin.submit(product, ".account form", Map.of());

    assertThat(signedOut.status()).isEqualTo(200);
    assertThat(signedOut.url()).isEqualTo(shop.url());
    assertThat(admin.submit(product, Map.of()).url()).hasPath("/sign-in/products/3");
    assertThat(admin.submit(cart, Map.of()).url()).hasPath("/sign-in/cart");
    assertThat(admin.submit(controls, Map.of()).url()).hasPath("/sign-in/admin/controls");
    assertThat(admin.submit(edit, Map.of("name", "Too Late")).url())
        .hasPath("/sign-in/admin/products/3");
    assertThat(admin.get("/products/3").text("h1")).isEqualTo(product.text("h1"));
  }

  @Test
  void theBrowserMayKeepNoPageThatNamesTheUser() throws Exception {
    Visitor admin = shop.admin();
    for (String path :
        List.of(
            "/",
            "/categories/garden",
            "/jsp/categories/garden",
            "/products/1",
            "/cart",
            "/sign-in",
            "/admin/controls",
            "/admin/reviews/1",
            "/mistakes",
            "/attic")) {
      Page page = admin.get(path);
      assertThat(page.text(".account b")).isEqualTo("admin");
      assertThat(page.header("Cache-Control")).as(path).contains("no-store");
    }
    assertThat(admin.get("/assets/shop.css").header("Cache-Control")).isEmpty();
  }
}
