package dev.dollhouse.quickstart;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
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

  /** Copies a skeleton to the folder, with each snippet where its name is in double braces. */
  SeparateProject(String skeleton, Path folder, Map<String, String> snippets) throws IOException {
    this.folder = folder;
    Map<String, String> all = new HashMap<>(snippets);
    all.put("downloads", Files.readString(SKELETONS.resolve("downloads.xml")));
    copy(SKELETONS.resolve("both-projects"), all);
    copy(SKELETONS.resolve(skeleton), all);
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

  /** Runs {@code mvn package} and returns the {@code target} folder. */
  Path build() throws IOException, InterruptedException {
    Path log = folder.resolve("build.log");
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
                "package")
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    command.environment().put("JAVA_HOME", System.getProperty("java.home"));
    command.environment().merge("MAVEN_OPTS", JVM_OPTIONS, (own, ours) -> own + " " + ours);
    Process maven = command.start();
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
