package dev.dollhouse.demo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.demo.server.RedeployingServer;
import java.io.BufferedReader;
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
 * The packaged shop in a process of its own. A test fails if the shop logs a warning or an error.
 */
final class RunningShop
    implements BeforeAllCallback, AfterEachCallback, AfterAllCallback, AutoCloseable {
  private final Server server;
  private final String[] javaOptions;
  private final List<String> expectedWarnings = new ArrayList<>();
  private Path log;
  private Process process;
  private URI url;

  RunningShop(Server server, String... javaOptions) {
    this.server = server;
    this.javaOptions = javaOptions;
  }

  /** Lets the shop log lines that hold this text. */
  RunningShop expectingWarning(String text) {
    expectedWarnings.add(text);
    return this;
  }

  URI url() {
    return url;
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

  /** Redeploys the WAR, and returns the server's account of what was left behind. */
  String redeploy() throws Exception {
    return ask("redeploy");
  }

  /** The bytes on the heap after a full collection, and the number of threads. */
  record Usage(long heap, long threads) {}

  Usage usage() throws Exception {
    String[] figures = ask("usage").split(" ", 2);
    return new Usage(Long.parseLong(figures[0]), Long.parseLong(figures[1]));
  }

  private String ask(String line) throws Exception {
    process.getOutputStream().write((line + '\n').getBytes(UTF_8));
    process.getOutputStream().flush();
    return nextLine();
  }

  @Override
  public void beforeAll(ExtensionContext context) throws Exception {
    start();
  }

  void start() throws Exception {
    log = Files.createTempFile(Path.of("target"), server.name(), ".log");
    process =
        server.command(RedeployingServer.class, 0, javaOptions).redirectError(log.toFile()).start();
    Matcher address = Pattern.compile("http://127\\.0\\.0\\.1:\\d+/").matcher(nextLine());
    assertThat(address.find()).as("the shop starts; its log:%n%s", Files.readString(log)).isTrue();
    url = URI.create(address.group());
  }

  @Override
  public void afterEach(ExtensionContext context) throws IOException {
    checkLog();
  }

  private void checkLog() throws IOException {
    List<String> lines = new ArrayList<>(Files.readAllLines(log));
    lines.removeIf(line -> expectedWarnings.stream().anyMatch(line::contains));
    assertThat(String.join("\n", lines)).doesNotContain("WARN", "ERROR", "SEVERE", "Exception");
  }

  @Override
  public void afterAll(ExtensionContext context) throws Exception {
    close();
  }

  @Override
  public void close() throws Exception {
    process.destroy();
    try {
      assertThat(process.waitFor(30, TimeUnit.SECONDS)).as("the shop stops when asked").isTrue();
    } finally {
      process.destroyForcibly();
    }
    checkLog();
  }

  private String nextLine() throws Exception {
    BufferedReader output = process.inputReader(UTF_8);
    return CompletableFuture.supplyAsync(() -> output.lines().findFirst().orElse(""))
        .get(3, TimeUnit.MINUTES);
  }
}
