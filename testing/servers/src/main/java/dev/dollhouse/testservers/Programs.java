package dev.dollhouse.testservers;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;

/** Finds installed programs, and runs short ones. */
final class Programs {
  private Programs() {}

  /** Looks on PATH and then in the given folders, and skips the test if the program is missing. */
  static Path find(String name, String... folders) {
    return first(List.of(name), folders);
  }

  /** Like {@link #find}, for a program that may be on PATH under any of several names. */
  static Path findAny(String... names) {
    return first(List.of(names));
  }

  private static Path first(List<String> names, String... folders) {
    String[] path = System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1);
    return Stream.concat(Stream.of(path), Stream.of(folders))
        .flatMap(folder -> names.stream().map(name -> Path.of(folder, name).toAbsolutePath()))
        .filter(Files::isExecutable)
        .findFirst()
        .orElseGet(
            () ->
                Assumptions.abort(
                    names.get(0) + " is not installed. On Debian, scripts/test adds it."));
  }

  static boolean runAsRoot() {
    return "root".equals(System.getProperty("user.name"));
  }

  /** Runs a command to its end, and throws with its output if it fails. */
  static void run(Path folder, List<String> command) {
    try {
      Process process = builder(folder, command).redirectErrorStream(true).start();
      process.getOutputStream().close();
      String output = new String(process.getInputStream().readAllBytes(), UTF_8);
      if (process.onExit().join().exitValue() != 0) {
        throw new IllegalStateException(command + " failed:\n" + output);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Sets the locale, since a server's log tells in English when it is ready. */
  static ProcessBuilder builder(Path folder, List<String> command) {
    var builder = new ProcessBuilder(command).directory(folder.toFile());
    builder.environment().put("LC_ALL", "C");
    return builder;
  }
}
