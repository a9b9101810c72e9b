package dev.dollhouse.quickstart;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Pattern;

/** The snippets that a new user would copy from the README. */
record Readme(String text) {
  static Readme read() throws IOException {
    return new Readme(Files.readString(SeparateProject.path("readme")));
  }

  /** Returns the first fenced block of properties. */
  String properties() {
    return template("properties", "");
  }

  /** Returns the first fenced block in this language, with a body in place of each ellipsis. */
  String template(String language, String body) {
    return first("a block marked " + language, fence(language)).replace("…", body);
  }

  /** Returns the {@code dependency} element that names this artifact. */
  String dependency(String artifact) {
    return all(fence("xml"), text).stream()
        .flatMap(block -> all("(?s)(<dependency>.*?</dependency>)", block).stream())
        .filter(element -> element.contains("<artifactId>" + artifact + "</artifactId>"))
        .findFirst()
        .orElseThrow(() -> new AssertionError("The README has no dependency on " + artifact));
  }

  /** Returns the call that adds the dialect, without a semicolon. */
  String addDialect() {
    return first("a call of addDialect", "(\\w+\\.addDialect\\([^`;\\r\\n]*)");
  }

  private String first(String description, String regex) {
    List<String> found = all(regex, text);
    assertThat(found).withFailMessage("The README lacks " + description).isNotEmpty();
    return found.get(0);
  }

  private static String fence(String language) {
    return "(?ms)^```" + language + "\\R(.*?)^```";
  }

  private static List<String> all(String regex, String text) {
    return Pattern.compile(regex).matcher(text).results().map(match -> match.group(1)).toList();
  }
}
