package dev.dollhouse.quickstart;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BootQuickStartIT {
  /** A name in the class file that only stack traces use. */
  private static final String SOURCE = "Product.java";

  private static final String OTHER_SOURCE = "Produce.java";

  @TempDir Path folder;

  /** The project's own tests, which its build runs, cover MockMvc. */
  @ParameterizedTest(name = "{0}")
  @CsvSource({
    "boot3, web, test, org.springframework.boot.test.autoconfigure.web.servlet",
    "boot4, webmvc, webmvc-test, org.springframework.boot.webmvc.test.autoconfigure"
  })
  void theReadmesSnippetsCacheInAJarInAWarAndUnderDevTools(
      String line, String webStarter, String testStarter, String mockMvcPackage) throws Exception {
    Map<String, String> snippets =
        Map.of(
            "boot",
            SeparateProject.property(line),
            "webStarter",
            webStarter,
            "testStarter",
            testStarter,
            "mockMvcPackage",
            mockMvcPackage,
            "dependencies",
            Readme.STARTER,
            "properties",
            Readme.PROPERTIES,
            "html",
            Readme.HTML);
    Path target = new SeparateProject(folder, snippets, "readme-product", "boot-project").build();
    checkJar(target.resolve("shop.jar"));
    checkWar(target);
    checkDevTools(target);
  }

  private void checkJar(Path jar) throws Exception {
    Path same = Archives.repack(jar, folder.resolve("same.jar"), SOURCE, SOURCE);
    Path changed = Archives.repack(jar, folder.resolve("changed.jar"), SOURCE, OTHER_SOURCE);
    try (var shop = new ShopProcess(folder, "-jar", jar.toString());
        var twin = new ShopProcess(folder, "-jar", same.toString())) {
      checkShop(shop);
      assertThat(twin.get("/release")).isEqualTo(shop.get("/release"));
      try (var next = new ShopProcess(folder, "-jar", changed.toString())) {
        assertThat(next.get("/release")).isNotEqualTo(shop.get("/release"));
      }
    }
  }

  private void checkWar(Path target) throws Exception {
    String war = target.resolve("shop.war").toString();
    String tomcat = classPath(target, "test-classes", "(tomcat|jakarta.annotation)-.*");
    try (var shop = new ShopProcess(folder, "-cp", tomcat, "shop.Container", war)) {
      checkShop(shop);
    }
  }

  private void checkDevTools(Path target) throws Exception {
    try (var shop =
        new ShopProcess(
            folder,
            "-cp",
            classPath(target, "classes", ".*"),
            "shop.Shop",
            "--spring.devtools.livereload.enabled=false")) {
      assertThat(shop.get("/setup")).isEqualTo("dev=true oneCache=true filters=2");
      assertThat(shop.get("/_dollhouse")).contains("Dollhouse");
    }
  }

  private static void checkShop(ShopProcess shop) throws Exception {
    assertThat(shop.get("/setup")).isEqualTo("dev=false oneCache=true filters=2");
    Views.checkCaching(shop.uri("/thymeleaf"));
    Views.checkHole(shop.uri("/thymeleaf"));
    Views.checkPage(shop.uri("/products/all"));
  }

  /** Returns a folder of classes, and those of the jar's libraries whose names match. */
  private String classPath(Path target, String classes, String pattern) throws IOException {
    Path libraries =
        Archives.extractLibraries(
            target.resolve("shop.jar"), pattern, folder.resolve(classes + "-lib"));
    return target.resolve(classes) + File.pathSeparator + libraries + File.separator + "*";
  }
}
