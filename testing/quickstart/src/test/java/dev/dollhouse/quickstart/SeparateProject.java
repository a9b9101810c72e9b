package dev.dollhouse.quickstart;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.OS;

/** A Maven project that knows this build only through the artifacts that it installed. */
final class SeparateProject {
  /** These processes are short-lived, so starting quickly is what counts. */
  static final String JVM_OPTIONS = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC";

  private static final Path SKELETONS = Path.of("src", "test");

  private final Path folder;

  /** Copies skeletons to the folder, with each snippet where its name is in double braces. */
  SeparateProject(Path folder, Map<String, String> snippets, String... skeletons)
      throws IOException {
    this.folder = folder;
    Map<String, String> all = new HashMap<>(snippets);
    all.put("downloads", Files.readString(SKELETONS.resolve("downloads.xml")));
    for (String skeleton : skeletons) {
      copy(SKELETONS.resolve(skeleton), all);
    }
  }

  private void copy(Path skeleton, Map<String, String> snippets) throws IOException {
    try (Stream<Path> paths = Files.walk(skeleton)) {
      for (Path source : paths.filter(Files::isRegularFile).toList()) {
        String text = Files.readString(source);
        for (var snippet : snippets.entrySet()) {
          text = text.replace("{{" + snippet.getKey() + "}}", snippet.getValue());
        }
        Path copy = folder.resolve(skeleton.relativize(source));
        Files.createDirectories(copy.getParent());
        Files.writeString(copy, text);
      }
    }
  }

  /** Adds text to the end of a file, which need not exist yet. */
  void append(String file, String text) throws IOException {
    Files.createDirectories(folder.resolve(file).getParent());
    Files.writeString(folder.resolve(file), text, CREATE, APPEND);
  }

  /** Replaces the one line of a file that holds these words. */
  void replaceLine(String file, String words, String replacement) throws IOException {
    List<String> lines = Files.readAllLines(folder.resolve(file));
    assertThat(lines).filteredOn(line -> line.contains(words)).hasSize(1);
    lines.replaceAll(line -> line.contains(words) ? replacement : line);
    Files.write(folder.resolve(file), lines);
  }

  /** Returns the command that runs a Maven goal in this project. */
  ProcessBuilder maven(String goal) {
    ProcessBuilder command =
        new ProcessBuilder(
                path("maven")
                    .resolve(OS.WINDOWS.isCurrentOs() ? "bin/mvn.cmd" : "bin/mvn")
                    .toString(),
                "--batch-mode",
                "--no-transfer-progress",
                "-Dmaven.repo.local=" + path("repository"),
                "-Ddownloads=" + path("downloads").toUri(),
                "-DargLine=" + JVM_OPTIONS,
                goal)
            .directory(folder.toFile());
    command.environment().put("JAVA_HOME", System.getProperty("java.home"));
    command.environment().merge("MAVEN_OPTS", JVM_OPTIONS, (own, ours) -> own + " " + ours);
    return command;
  }

  /** Runs {@code mvn package} and returns the {@code target} folder. */
  Path build() throws IOException, InterruptedException {
    Path log = folder.resolve("build.log");
    Process maven = maven("package").redirectErrorStream(true).redirectOutput(log.toFile()).start();
    try {
      boolean built = maven.waitFor(5, TimeUnit.MINUTES) && maven.exitValue() == 0;
      assertThat(built).withFailMessage("The build failed:%n%s", Files.readString(log)).isTrue();
    } finally {
      maven.destroyForcibly();
    }
    return folder.resolve("target");
  }

  /** Returns one of the paths that this module's POM passes to the test. */
  static Path path(String name) {
    return Path.of(property(name));
  }

  static String property(String name) {
    return requireNonNull(
        System.getProperty("quickstart." + name), "Run this test with mvn verify.");
  }
}
