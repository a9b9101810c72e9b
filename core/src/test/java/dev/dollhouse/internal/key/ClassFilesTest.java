package dev.dollhouse.internal.key;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ClassFilesTest {
  @Test
  void anEncryptedFileHasNoCode() {
    byte[] encrypted = new byte[500];
    new Random(1).nextBytes(encrypted);
    var loader =
        new ClassLoader() {
          @Override
          public InputStream getResourceAsStream(String name) {
            return new ByteArrayInputStream(encrypted);
          }
        };

    assertThat(ClassFiles.code(loader, "com/acme/User")).isNull();
  }
}
