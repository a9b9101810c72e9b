package dev.dollhouse.internal.settings;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReleaseTest {
  @TempDir Path temp;

  private String fingerprint(String node, String messages, String library) throws IOException {
    Path classes = Files.createDirectories(temp.resolve(node).resolve("classes"));
    Files.writeString(classes.resolve("messages.properties"), messages);
    Path jar = classes.resolveSibling("lib.jar");
    try (var out = new JarOutputStream(Files.newOutputStream(jar), new Manifest())) {
      out.putNextEntry(new JarEntry("Helper.class"));
      out.write(library.getBytes(UTF_8));
    }
    try (var loader =
        new URLClassLoader(new URL[] {classes.toUri().toURL(), jar.toUri().toURL()}, null)) {
      return Release.ofClassPath(loader);
    }
  }

  @Test
  void aFolderAndItsJarHaveOneFingerprint() throws IOException {
    Path folder = temp.resolve("classes");
    Files.createDirectories(folder.resolve("META-INF"));
    Path jar = temp.resolve("shop.jar");
    try (var out = new JarOutputStream(Files.newOutputStream(jar))) {
      for (String name : new String[] {"META-INF/MANIFEST.MF", "Shop.class"}) {
        Files.writeString(folder.resolve(name), "Name: " + name + '\n');
        out.putNextEntry(new JarEntry(name));
        Files.copy(folder.resolve(name), out);
      }
    }
    try (var unpacked = new URLClassLoader(new URL[] {folder.toUri().toURL()}, null);
        var packed = new URLClassLoader(new URL[] {jar.toUri().toURL()}, null)) {
      assertThat(Release.ofClassPath(unpacked)).isNotEmpty().isEqualTo(Release.ofClassPath(packed));
    }
  }

  @Test
  void followsContentAndNotLocation() throws IOException {
    assertThat(fingerprint("one", "hello", "v1"))
        .isEqualTo(fingerprint("two", "hello", "v1"))
        .isNotEqualTo(fingerprint("three", "hallo", "v1"))
        .isNotEqualTo(fingerprint("four", "hello", "v2"));
  }
}
