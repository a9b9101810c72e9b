package dev.dollhouse.boot;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.springframework.boot.SpringBootVersion;
import org.springframework.core.SpringVersion;
import org.springframework.security.core.SpringSecurityCoreVersion;

class VersionsTest {
  @Test
  void eachBuildRunsTheLibrariesOfItsOwnBootLine() {
    int boot = Integer.getInteger("boot.line");

    assertThat(SpringBootVersion.getVersion()).startsWith(boot + ".");
    assertThat(
            List.of(
                SpringVersion.getVersion(),
                SpringSecurityCoreVersion.getVersion(),
                org.hibernate.Version.getVersionString()))
        .allMatch(version -> version.startsWith((boot + 3) + "."));
  }
}
