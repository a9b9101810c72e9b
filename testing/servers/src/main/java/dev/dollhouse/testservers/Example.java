package dev.dollhouse.testservers;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A fenced example, read from the README or a page of the manual. */
public record Example(String page, String language, String text) {

  /** The project's root: the nearest folder, from the working one up, that holds the manual. */
  static final Path PROJECT =
      Stream.iterate(Path.of("."), folder -> folder.resolve(".."))
          .limit(5)
          .filter(folder -> Files.isDirectory(folder.resolve("docs")))
          .findFirst()
          .orElseThrow();

  private static final Pattern FENCE =
      Pattern.compile("(?ms)^[ >]*(```+|~~~+) *(\\w*)[^\\n]*\\n(.*?)^[ >]*\\1");

  /**
   * Returns the one example on this page that holds these words. Give both as literals: that is how
   * {@code ExamplesTest} finds an example's test.
   */
  public static Example in(String page, String words) {
    List<Example> found = allIn(page).stream().filter(e -> e.text.contains(words)).toList();
    assertEquals(1, found.size(), "Examples in " + page + " that hold " + words);
    return found.get(0);
  }

  static List<Example> allIn(String page) {
    try {
      return parse(page, Files.readString(PROJECT.resolve(page)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static List<Example> parse(String page, String markdown) {
    return FENCE
        .matcher(markdown.replace("\r", ""))
        .results()
        .map(fence -> new Example(page, fence.group(2), fence.group(3)))
        .toList();
  }

  /** Fails unless the example holds what is to be replaced. */
  public Example replace(String before, String after) {
    assertTrue(text.contains(before), () -> this + " lacks " + before);
    return new Example(page, language, text.replace(before, after));
  }

  /** Returns the template with this body in place of each ellipsis. */
  public String withBody(String body) {
    return replace("…", body).text;
  }

  /** Returns each line as an example, where the lines are alternatives. */
  public List<Example> lines() {
    return text.lines().map(line -> new Example(page, language, line)).toList();
  }

  /** Returns a message that the page wraps, as the one line that is logged. */
  public String message() {
    return text.strip().replace('\n', ' ');
  }

  public Snippet java() {
    assertEquals("java", language);
    return new Snippet(text);
  }
}
