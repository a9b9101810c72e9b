package dev.dollhouse.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Public classes with their public and protected members, as {@code javap} prints them.
 *
 * @param types by binary name: the class's declaration, and then a line for each member
 */
record Api(SortedMap<String, List<String>> types) {
  private static final Pattern TYPE =
      Pattern.compile("(?m)^public [a-z ]*(?:class|interface) ([\\w.$]+).*(?:\\R  .*)*");

  /** What stands before each supertype, outside angle brackets. */
  private static final Pattern SUPERTYPE_SEPARATOR =
      Pattern.compile("( extends | implements |, ?)(?![^<]*>)");

  /** Reads those of the named classes that are public. */
  static Api ofClasses(String classPath, Collection<String> names) {
    var text = new StringWriter();
    var out = new PrintWriter(text);
    String[] arguments =
        Stream.concat(Stream.of("-protected", "-cp", classPath), names.stream())
            .toArray(String[]::new);
    int status = ToolProvider.findFirst("javap").orElseThrow().run(out, out, arguments);
    assertThat(status).as("%s", text).isZero();
    return parse(text.toString());
  }

  static Api parse(String text) {
    SortedMap<String, List<String>> types = new TreeMap<>();
    for (Matcher type = TYPE.matcher(text); type.find(); ) {
      types.put(type.group(1), type.group().lines().toList());
    }
    return new Api(types);
  }

  /** Says what would break a program that was written for this API, if it got the other one. */
  List<String> brokenBy(Api next) {
    List<String> breaks = new ArrayList<>();
    for (Map.Entry<String, List<String>> type : types.entrySet()) {
      String name = type.getKey();
      if (!next.types.containsKey(name)) {
        breaks.add(name + " is gone, or is not public");
        continue;
      }
      List<String> before = parts(type.getValue());
      List<String> after = parts(next.types.get(name));
      before.stream()
          .filter(line -> !after.contains(line))
          .forEach(line -> breaks.add(name + " has lost or changed: " + line.strip()));
      after.stream()
          .skip(1)
          .filter(line -> line.contains(" abstract ") && !before.contains(line))
          .forEach(line -> breaks.add(name + " makes its users implement: " + line.strip()));
    }
    return breaks;
  }

  /**
   * Returns a class's own name and modifiers, each supertype and each member. A supertype of ours
   * that is not in this API is left out, since users cannot name it.
   */
  private List<String> parts(List<String> lines) {
    String declaration = lines.get(0).replace(" {", "");
    return Stream.concat(
            SUPERTYPE_SEPARATOR
                .splitAsStream(declaration)
                .filter(
                    part ->
                        !part.startsWith("dev.dollhouse.")
                            || types.containsKey(part.replaceFirst("<.*", ""))),
            lines.stream().skip(1))
        .toList();
  }

  /** Returns the form that {@link #parse} reads. */
  String text() {
    return types.values().stream()
        .map(lines -> String.join("\n", lines) + "\n}\n")
        .collect(Collectors.joining());
  }
}
