package dev.dollhouse.demo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.demo.server.ShopServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PackagingIT {
  @TempDir Path directory;

  @Test
  void theWarBringsDollhouseAndNoServerOrSpring() throws IOException {
    try (ZipFile war = new ZipFile(Server.WAR.toFile())) {
      assertThat(war.stream().map(ZipEntry::getName))
          .anyMatch(name -> name.startsWith("WEB-INF/lib/dollhouse-core"))
          .noneMatch(
              name -> name.matches(".*(jetty|tomcat|spring|servlet-api|el-api|ShopServer).*"));
    }
    assertThat(Server.JETTY_12.classPath())
        .doesNotContain("dollhouse-core", "thymeleaf", "hibernate", "jstl", "tomcat-embed");
  }

  @Test
  void webXmlDoesNotMentionTheLibrary() throws IOException {
    assertThat(Files.readString(Path.of("src/main/webapp/WEB-INF/web.xml")))
        .doesNotContainPattern("(?i)dollhouse(?!\\.demo\\.)");
  }

  @Test
  void aBusyPortIsExplained() throws Exception {
    try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      assertThat(failureOf(Server.JETTY_12.command(ShopServer.class, taken.getLocalPort())))
          .contains("Cannot listen on 127.0.0.1:" + taken.getLocalPort(), "Choose another port")
          .doesNotContain("Exception");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"http", "-1", "80 80", "65536", "99999999999999999999"})
  @DisabledOnOs(OS.WINDOWS)
  void theScriptRefusesABadPortBeforeBuilding(String port) throws Exception {
    ProcessBuilder script =
        new ProcessBuilder(Path.of("../scripts/demo").toAbsolutePath().toString());
    script.directory(directory.toFile()).environment().put("PORT", port);
    assertThat(failureOf(script))
        .isEqualTo("PORT must be a number from 0 to 65535, not \"" + port + "\".\n");
  }

  private String failureOf(ProcessBuilder command) throws Exception {
    Path output = directory.resolve("output");
    Process process = command.redirectErrorStream(true).redirectOutput(output.toFile()).start();
    try {
      assertThat(process.waitFor(1, TimeUnit.MINUTES)).isTrue();
      assertThat(process.exitValue()).isOne();
      return Files.readString(output);
    } finally {
      process.destroyForcibly();
    }
  }
}
