package dev.dollhouse.testservers;

import static dev.dollhouse.testservers.Example.PROJECT;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Keeps the README and the manual from gaining an example that nothing runs. */
class ExamplesTest {
  private static final String LITERAL = "\\s*\"((?:[^\"\\\\]|\\\\.)*)\"\\s*";
  private static final Pattern USE =
      Pattern.compile("Example\\s*\\.in\\(" + LITERAL + "," + LITERAL + "\\)");

  @Test
  void aTestReadsEveryExample() throws IOException {
    List<Example> read = new ArrayList<>();
    for (Path source : testSources()) {
      USE.matcher(Files.readString(source))
          .results()
          .forEach(use -> read.add(Example.in(use.group(1), use.group(2).translateEscapes())));
    }

    assertThat(examples().filter(example -> !read.contains(example)))
        .as("Examples with no test. Run each from Example.in(page, words).")
        .isEmpty();
  }

  /** These build the project, so its own tests can only check that they exist. */
  @Test
  void theReadmesCommandsAreTheProjectsScripts() {
    assertThat(Example.in("README.md", "scripts/test").lines())
        .map(line -> line.text().replaceFirst(" +#.*", ""))
        .containsExactly("mvn install -DskipTests", "scripts/demo", "scripts/test");
    assertThat(PROJECT.resolve("scripts/demo")).isExecutable();
    assertThat(PROJECT.resolve("scripts/test")).isExecutable();
    assertThat(PROJECT.resolve(".ci/run")).content().contains("scripts/test");
  }

  @Test
  void theSoaksCommandsNameItsScript() {
    assertThat(Example.in("scripts/soak.md", "scripts/soak").lines())
        .map(line -> line.text().replaceFirst(" +#.*", ""))
        .containsExactly("scripts/soak", "scripts/soak 600 redis");
    assertThat(PROJECT.resolve("scripts/soak")).isExecutable().content().contains("| redis |");
  }

  @Test
  void theContributorsCommandsNameTestsThatExist() throws IOException {
    String commands = Example.in("CONTRIBUTING.md", "-Dtest=").text();
    List<Path> sources = testSources();

    assertThat(Pattern.compile("-D(?:it\\.)?test=([A-Z]\\w+)").matcher(commands).results())
        .isNotEmpty()
        .allMatch(
            test -> sources.stream().anyMatch(file -> file.endsWith(test.group(1) + ".java")));
  }

  @Test
  void theContributorsScenarioIsARealOne() throws IOException {
    String scenario = Example.in("CONTRIBUTING.md", "default void").text();

    assertThat(testSources())
        .filteredOn(source -> source.endsWith("LifetimeScenarios.java"))
        .anySatisfy(source -> assertThat(source).content().containsIgnoringWhitespaces(scenario));
  }

  /** A test cannot publish the project either. */
  @Test
  void theReleaseCommandNamesAProfileThatExists() {
    String command = Example.in("docs/architecture.md", "deploy").text();

    assertThat(PROJECT.resolve("pom.xml"))
        .content()
        .contains("<id>" + command.replaceFirst("(?s)^mvn -P(\\w+) .*", "$1") + "</id>");
  }

  @Test
  void everyKindOfFenceIsFound() {
    String markdown = "```\r\na\r\n```\r\n- item\n  ~~~sql x\nb\n  ~~~\n````html\n```\n````\n";

    assertThat(Example.parse("p", markdown))
        .containsExactly(
            new Example("p", "", "a\n"),
            new Example("p", "sql", "b\n"),
            new Example("p", "html", "```\n"));
  }

  private static Stream<Example> examples() throws IOException {
    Stream<String> manual =
        files(PROJECT.resolve("docs"), ".md").stream()
            .map(page -> PROJECT.relativize(page).toString().replace('\\', '/'));
    return Stream.concat(Stream.of("README.md"), manual)
        .flatMap(page -> Example.allIn(page).stream());
  }

  private static List<Path> testSources() throws IOException {
    List<Path> sources = new ArrayList<>();
    try (Stream<Path> modules = Files.walk(PROJECT, 2)) {
      for (Path tests : modules.map(module -> module.resolve("src/test/java")).toList()) {
        if (Files.isDirectory(tests)) {
          sources.addAll(files(tests, ".java"));
        }
      }
    }
    return sources;
  }

  private static List<Path> files(Path folder, String suffix) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.filter(file -> file.toString().endsWith(suffix)).toList();
    }
  }
}
