package dev.dollhouse.jsp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Leads from a line of generated Java to the file and line that it came from, by JSR 45. */
final class SourceMap {
  private static final Pattern FILE = Pattern.compile("^\\+ (\\d+) .*\\n(.*)$", Pattern.MULTILINE);
  private static final Pattern LINES =
      Pattern.compile("^(\\d+)(?:#(\\d+))?(?:,(\\d+))?:(\\d+)(?:,(\\d+))?$", Pattern.MULTILINE);

  private final Map<String, String> files = new LinkedHashMap<>();
  private final String lines;

  /** Reads the map at the end of a class file, which is empty if the compiler left it out. */
  SourceMap(byte[] classFile) {
    String text = new String(classFile, UTF_8);
    String map = text.substring(Math.max(0, text.lastIndexOf("SMAP\n")));
    int start = map.startsWith("SMAP\n") ? map.indexOf("\n*L\n") : -1;
    FILE.matcher(map.substring(0, Math.max(0, start)))
        .results()
        .forEach(file -> files.put(file.group(1), file.group(2)));
    this.lines = start < 0 ? "" : map.substring(start);
  }

  /** Returns the paths of the page and of the files that it includes statically. */
  List<String> paths() {
    return files.values().stream().map(path -> path.startsWith("/") ? path : '/' + path).toList();
  }

  /** Returns a place such as {@code WEB-INF/shop.jsp:12}, or null. */
  @Nullable String placeOf(int javaLine) {
    Matcher entry = LINES.matcher(lines);
    String file = "0";
    String place = null;
    while (entry.find()) {
      file = requireNonNullElse(entry.group(2), file);
      int count = Integer.parseInt(requireNonNullElse(entry.group(3), "1"));
      int step = Math.max(1, Integer.parseInt(requireNonNullElse(entry.group(5), "1")));
      int offset = javaLine - Integer.parseInt(entry.group(4));
      if (offset >= 0 && offset < count * step) {
        place = files.get(file) + ':' + (Integer.parseInt(entry.group(1)) + offset / step);
      }
    }
    return place;
  }
}
