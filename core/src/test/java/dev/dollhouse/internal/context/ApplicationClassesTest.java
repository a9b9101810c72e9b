package dev.dollhouse.internal.context;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ApplicationClassesTest {
  @TempDir Path folder;

  /** Java cannot turn such a name into a path again. In the C locale that is any but ASCII. */
  @Test
  void aFileNameOutsideTheLocalesCharsetIsNoObstacle() throws Exception {
    String script = "d=com/acme/$(printf 'gr\\366n') && mkdir -p $d && touch $d/Shop.class";
    Process touch = new ProcessBuilder("sh", "-c", script).directory(folder.toFile()).start();
    assertThat(touch.waitFor()).isZero();

    try (var loader = new URLClassLoader(new URL[] {folder.toUri().toURL()}, null)) {
      assertThat(ApplicationClasses.roots(loader)).containsExactly("com.acme");
    }
  }
}
