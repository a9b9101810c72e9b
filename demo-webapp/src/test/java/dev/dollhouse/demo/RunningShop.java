package dev.dollhouse.demo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * The packaged shop in a process of its own, started as {@code scripts/demo} starts it. A test
 * fails if the shop logs a warning or an error.
 */
final class RunningShop implements BeforeAllCallback, AfterEachCallback, AfterAllCallback {
  static final Path WAR = Path.of("target", "dollhouse-demo.war");

  private final String[] javaOptions;
  private Path log;
  private Process process;
  private URI url;

  RunningShop(String... javaOptions) {
    this.javaOptions = javaOptions;
  }

  static ProcessBuilder command(int port, String... javaOptions) throws IOException {
    String jetty = Files.readString(Path.of("target", "jetty.classpath"));
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of(javaOptions));
    command.addAll(List.of("-cp", "target/test-classes" + File.pathSeparator + jetty));
    command.addAll(List.of(ShopServer.class.getName(), WAR.toString(), String.valueOf(port)));
    return new ProcessBuilder(command);
  }

  Visitor guest() {
    return new Visitor(url);
  }

  Visitor customer(String name) throws Exception {
    return guest().signIn(name, "teapot");
  }

  Visitor admin() throws Exception {
    return guest().signIn("admin", "attic");
  }

  @Override
  public void beforeAll(ExtensionContext context) throws Exception {
    log = Files.createTempFile(Path.of("target"), "shop", ".log");
    process = command(0, javaOptions).redirectError(log.toFile()).start();
    BufferedReader output = process.inputReader(UTF_8);
    String greeting =
        CompletableFuture.supplyAsync(() -> output.lines().findFirst().orElse(""))
            .get(3, TimeUnit.MINUTES);
    Matcher address = Pattern.compile("http://127\\.0\\.0\\.1:\\d+/").matcher(greeting);
    assertThat(address.find()).as("the shop starts; its log:%n%s", Files.readString(log)).isTrue();
    url = URI.create(address.group());
  }

  @Override
  public void afterEach(ExtensionContext context) throws IOException {
    assertThat(Files.readString(log)).doesNotContain("WARN", "ERROR", "Exception");
  }

  @Override
  public void afterAll(ExtensionContext context) throws Exception {
    process.destroy();
    try {
      assertThat(process.waitFor(30, TimeUnit.SECONDS)).as("the shop stops when asked").isTrue();
    } finally {
      process.destroyForcibly();
    }
    afterEach(context);
  }
}
