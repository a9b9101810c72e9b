package dev.dollhouse.quickstart;

import dev.dollhouse.testservers.Example;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** The snippets that a new user would copy from the README. */
final class Readme {
  static final String STARTER = Example.in("README.md", ">dollhouse-spring-boot-starter<").text();
  static final String DIALECT = Example.in("README.md", ">dollhouse-thymeleaf<").text();
  static final String TAGS = Example.in("README.md", ">dollhouse-jsp<").text();
  static final String PROPERTIES = Example.in("README.md", "dollhouse.pages").text();
  static final String HTML = Example.in("README.md", "th:each").withBody(Views.HTML_BODY);
  static final String JSP = Example.in("README.md", "<%@ taglib").withBody(Views.JSP_BODY);

  private Readme() {}

  /** Returns the call that adds the dialect, without a semicolon. */
  static String addDialect() throws IOException {
    return Pattern.compile("\\w+\\.addDialect\\([^`;\\r\\n]*")
        .matcher(Files.readString(Path.of("../../README.md")))
        .results()
        .findFirst()
        .orElseThrow(() -> new AssertionError("The README lacks a call of addDialect"))
        .group();
  }
}
