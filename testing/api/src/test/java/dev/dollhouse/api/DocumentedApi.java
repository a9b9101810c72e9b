package dev.dollhouse.api;

import com.google.common.reflect.ClassPath;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the part of this build that users may rely on. */
final class DocumentedApi {
  private static final Pattern OWN_CLASS = Pattern.compile("dev\\.dollhouse\\.[\\w.$]+");

  private DocumentedApi() {}

  /** Returns every public class of the published modules, outside their internal packages. */
  static Api publicClasses() throws IOException {
    List<String> names =
        ClassPath.from(DocumentedApi.class.getClassLoader()).getAllClasses().stream()
            .map(ClassPath.ClassInfo::getName)
            .filter(name -> name.startsWith("dev.dollhouse.") && !name.contains(".internal."))
            .toList();
    return Api.ofClasses(System.getProperty("java.class.path"), names);
  }

  /** Returns the README and the manual, but for the page that describes the internals. */
  static String manual(Path project) throws IOException {
    var text = new StringBuilder(Files.readString(project.resolve("README.md")));
    try (Stream<Path> files = Files.list(project.resolve("docs"))) {
      for (Path page : files.filter(file -> file.toString().endsWith(".md")).toList()) {
        if (!page.endsWith("architecture.md")) {
          text.append(Files.readString(page));
        }
      }
    }
    return text.toString();
  }

  /**
   * Returns the classes that the manual names, and those that their members take or return. A
   * member that leads to an internal class, as {@code FragmentCache.engine()} does, is left out.
   */
  static Api select(Api all, String manual) {
    Deque<String> due = new ArrayDeque<>();
    for (String name : all.types().keySet()) {
      String simpleName = name.substring(name.lastIndexOf('.') + 1).replace('$', '.');
      if (Pattern.compile("\\b" + Pattern.quote(simpleName) + "\\b").matcher(manual).find()) {
        due.add(name);
      }
    }

    SortedMap<String, List<String>> selected = new TreeMap<>();
    while (!due.isEmpty()) {
      String name = due.remove();
      if (all.types().containsKey(name) && !selected.containsKey(name)) {
        List<String> lines =
            all.types().get(name).stream()
                .filter(line -> !line.startsWith(" ") || !line.contains(".internal."))
                .toList();
        selected.put(name, lines);
        lines.forEach(
            line -> OWN_CLASS.matcher(line).results().map(MatchResult::group).forEach(due::add));
      }
    }
    return new Api(selected);
  }
}
