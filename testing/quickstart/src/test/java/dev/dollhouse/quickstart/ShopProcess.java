package dev.dollhouse.quickstart;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.testservers.Await;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A shop in a JVM of its own, which logs the port that it took. */
final class ShopProcess implements AutoCloseable {
  private static final Pattern PORT = Pattern.compile("Tomcat started on port (\\d+) ");

  private final Path log;
  private final Process process;

  /** Runs {@code java} with these arguments. */
  ShopProcess(Path folder, String... arguments) throws IOException {
    this(java(folder, arguments));
  }

  ShopProcess(ProcessBuilder command) throws IOException {
    log = Files.createTempFile(command.directory().toPath(), "shop", ".log");
    process = command.redirectErrorStream(true).redirectOutput(log.toFile()).start();
  }

  private static ProcessBuilder java(Path folder, String... arguments) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of(SeparateProject.JVM_OPTIONS.split(" ")));
    command.add("-Djava.io.tmpdir=" + folder);
    command.addAll(List.of(arguments));
    return new ProcessBuilder(command).directory(folder.toFile());
  }

  String log() throws IOException {
    return Files.readString(log);
  }

  /** Waits for the shop to start, and returns the address of a path in it. */
  URI uri(String path) throws IOException {
    Await.until("the shop to start", () -> !process.isAlive() || PORT.matcher(log()).find());
    String output = log();
    Matcher port = PORT.matcher(output);
    assertThat(port.find()).withFailMessage("The shop did not start:%n%s", output).isTrue();
    assertThat(output)
        .doesNotContain("SEVERE", "ERROR")
        .doesNotContainPattern("WARN.*(?i:dollhouse)");
    return URI.create("http://127.0.0.1:" + port.group(1) + path);
  }

  String get(String path) throws Exception {
    return Views.get(uri(path), "");
  }

  @Override
  public void close() {
    // Under Maven, the shop is a child of the process.
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly().onExit().join();
  }
}
