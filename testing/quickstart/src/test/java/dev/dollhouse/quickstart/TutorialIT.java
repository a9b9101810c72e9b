package dev.dollhouse.quickstart;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.quickstart.Visitor.Page;
import dev.dollhouse.testservers.Example;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Makes each edit of the tutorial, starts the shop as it says, and checks what the reader sees. */
class TutorialIT {
  private static final String SOURCES = "src/main/java/com/example/demo/";
  private static final String CONTROLLER = SOURCES + "ShopController.java";
  private static final String RESOURCES = "src/main/resources/";
  private static final String HOME = RESOURCES + "templates/home.html";
  private static final String PROPERTIES = RESOURCES + "application.properties";

  @TempDir Path folder;
  private SeparateProject project;

  @ParameterizedTest(name = "{0}")
  @CsvSource({"boot3, web", "boot4, webmvc"})
  void eachStepShowsWhatItPromises(String line, String webStarter) throws Exception {
    Map<String, String> versions =
        Map.of("boot", SeparateProject.property(line), "webStarter", webStarter);
    project = new SeparateProject(folder, versions, "tutorial-project");

    startWithAPlainApplication();
    cacheABlock();
    saveTheQueryToo();
    leaveAHoleForTheCart();
    serveWholePagesToGuests();
    readTheReport();
  }

  private void startWithAPlainApplication() throws Exception {
    project.append(
        SOURCES + "Catalog.java", Example.in("docs/tutorial.md", "class Catalog").text());
    project.append(CONTROLLER, Example.in("docs/tutorial.md", "class ShopController").text());
    project.append(HOME, Example.in("docs/tutorial.md", "Rendered at").text());
    project.append(
        RESOURCES + "templates/product.html", Example.in("docs/tutorial.md", "<h1>").text());
    project.append(RESOURCES + "schema.sql", Example.in("docs/tutorial.md", "create table").text());
    project.append(PROPERTIES, Example.in("docs/tutorial.md", "logging.level").text());
    // Downloads can take longer than a start may.
    project.build();

    try (var shop = start()) {
      var reader = new Visitor(shop);
      Page first = reader.open("/");
      assertThat(first.html())
          .contains(
              "Chair costs 40", "Table costs 90", "action=\"/cart\"", "formaction=\"/raise/1\"");

      Page reload = reader.open("/");
      assertThat(reload.renderedAt()).isNotEqualTo(first.renderedAt());
      assertThat(reload.queries()).isOne();
      assertThat(shop.log()).contains("select * from product order by id");
    }
  }

  private void cacheABlock() throws Exception {
    String starter = Example.in("docs/tutorial.md", "<dependency>").text();
    project.replaceLine("pom.xml", "<dependencies>", "<dependencies>" + starter);
    project.replaceLine(HOME, "<main>", Example.in("docs/tutorial.md", "cache:ttl").text().strip());
    project.build();

    try (var shop = start()) {
      var reader = new Visitor(shop);
      Page first = reader.open("/");
      Page reload = reader.open("/");
      assertThat(reload.html()).isEqualTo(first.html());
      assertThat(reload.queries()).isOne();

      Page raised = reader.submit("/raise/1");
      assertThat(raised.html()).contains("Chair costs 41");
      assertThat(raised.renderedAt()).isNotEqualTo(first.renderedAt());
    }
  }

  private void saveTheQueryToo() throws Exception {
    String field = Example.in("docs/tutorial.md", "FragmentCache").text();
    project.replaceLine(CONTROLLER, "class ShopController", "class ShopController {" + field);
    project.replaceLine(
        CONTROLLER, "\"products\"", Example.in("docs/tutorial.md", "cache.lazy").text());

    try (var shop = start()) {
      var reader = new Visitor(shop);
      assertThat(reader.open("/").queries()).isOne();
      assertThat(reader.open("/").queries()).isZero();
      Page raised = reader.submit("/raise/1");
      assertThat(raised.html()).contains("Chair costs 41");

      // The next step opens with this.
      Page added = reader.submit("/cart");
      assertThat(added.html()).contains("1 in your cart");
      assertThat(added.renderedAt()).isNotEqualTo(raised.renderedAt());
      assertThat(added.queries()).isOne();
    }
  }

  private void leaveAHoleForTheCart() throws Exception {
    project.replaceLine(HOME, "in your cart", Example.in("docs/tutorial.md", "cache:hole").text());

    try (var shop = start()) {
      var reader = new Visitor(shop);
      Page first = reader.open("/");
      for (int count = 1; count <= 2; count++) {
        Page added = reader.submit("/cart");
        assertThat(added.html()).contains(count + " in your cart");
        assertThat(added.renderedAt()).isEqualTo(first.renderedAt());
        assertThat(added.queries()).isZero();
      }
      assertThat(new Visitor(shop).open("/").html()).isEqualTo(first.html());
    }
  }

  private void serveWholePagesToGuests() throws Exception {
    project.append(PROPERTIES, Example.in("docs/tutorial.md", "dollhouse.pages").text());
    String chair =
        Example.in("docs/tutorial.md", "curl")
            .replace("curl -i http://localhost:8080", "")
            .text()
            .strip();

    try (var shop = start()) {
      var guest = new Visitor(shop);
      Page first = guest.open(chair);
      Page second = guest.open(chair);
      assertThat(Example.in("docs/tutorial.md", "Cache-Status").text().lines())
          .containsExactly(first.cacheStatus(), second.cacheStatus());
      assertThat(first.queries()).isOne();
      assertThat(second.queries()).isZero();

      guest.open("/products/2");
      var customer = new Visitor(shop);
      customer.submit("/raise/1");
      assertThat(guest.open(chair).html()).contains("Chair costs 41");
      assertThat(guest.open("/products/2").cacheStatus()).endsWith("hit");

      customer.submit("/cart");
      assertThat(customer.open(chair).cacheStatus()).contains("fwd=bypass");
    }
  }

  private void readTheReport() throws Exception {
    project.append(PROPERTIES, Example.in("docs/tutorial.md", "dollhouse.mode").text());

    try (var shop = start()) {
      Visitor reader = clickAround(shop);
      assertThat(reader.open("/_dollhouse").html())
          .contains("wrong-hit", "home.html:1", "SQL", "purged");
      assertThat(shop.log().lines().filter(line -> line.matches(".*WARN.* : \\[[a-z-]+] .*")))
          .singleElement()
          .asString()
          .contains(Example.in("docs/tutorial.md", "[wrong-hit]").message());
    }

    project.replaceLine(HOME, "Rendered at", "");
    try (var shop = start()) {
      assertThat(clickAround(shop).open("/_dollhouse/report.json").html())
          .containsPattern("\"findings\":\\s*\\[\\s*]");
    }
  }

  private static Visitor clickAround(ShopProcess shop) throws Exception {
    var reader = new Visitor(shop);
    for (int reloads = 0; reloads < 4; reloads++) {
      reader.open("/");
    }
    reader.submit("/raise/1");
    return reader;
  }

  private ShopProcess start() throws IOException {
    String goal = Example.in("docs/tutorial.md", "mvn ").replace("mvn ", "").text().strip();
    return new ShopProcess(project.maven(goal));
  }
}
