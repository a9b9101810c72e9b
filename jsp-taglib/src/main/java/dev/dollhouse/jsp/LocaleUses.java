package dev.dollhouse.jsp;

import com.google.common.io.Files;
import dev.dollhouse.internal.block.LocaleUse.Format;
import dev.dollhouse.internal.web.PageLocale;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The ways in which a JSP uses the locale that Spring MVC gives to tags, found by scanning its
 * source. A guest page needs them to know which locales can share an entry. Anything unrecognized
 * counts as {@link Format#ANY}.
 *
 * <p>Java code is not scanned. It has to ask for the locale, which is recorded at run time.
 *
 * @param messages the codes of the page's messages
 */
record LocaleUses(Set<Format> formats, Set<String> messages) {
  private static final String VALUE = "\\s*=\\s*(\"[^\"]*+\"|'[^']*+')";
  private static final Pattern TAG =
      Pattern.compile("<\\w+:(\\w+)((?:\\s+[\\w:-]+" + VALUE + ")*+)\\s*(/?>)?");
  private static final Pattern ATTRIBUTE = Pattern.compile("([\\w:-]+)" + VALUE);
  private static final Pattern LIBRARY =
      Pattern.compile("taglib\\s[^>]*?uri\\s*=\\s*[\"']([^\"']*)");
  private static final Pattern NAMESPACE = Pattern.compile("xmlns:\\w+\\s*=\\s*[\"']([^\"']*)");

  /** Matches code that reads JSTL's settings without its tags. */
  private static final Pattern SETTINGS =
      Pattern.compile("\\bConfig\\.(get|find)\\b|jstl\\.fmt\\.");

  private static final Pattern KNOWN_LIBRARY =
      Pattern.compile(
          "(jakarta\\.tags|dollhouse\\.tags|urn:jsptagdir:|https?://(java\\.sun\\.com|www\\.springframework\\.org|www\\.w3\\.org)/).*");
  private static final Pattern CODE = Pattern.compile("[\\w.-]+");

  /**
   * Scans a page's files.
   *
   * @param sources the text of each file by its path, including all the tag files that the page
   *     could use
   * @param hasOwnBundle whether {@code fmt:message} has a bundle besides Spring's message source
   */
  static LocaleUses in(Map<String, String> sources, boolean hasOwnBundle) {
    String source = used(sources);
    var uses = new LocaleUses(EnumSet.noneOf(Format.class), new LinkedHashSet<>());
    for (Matcher tag = TAG.matcher(source); tag.find(); ) {
      Map<String, String> attributes = new HashMap<>();
      ATTRIBUTE
          .matcher(tag.group(2))
          .results()
          .forEach(
              each ->
                  attributes.put(
                      each.group(1), each.group(2).substring(1, each.group(2).length() - 1)));
      // A body may hold arguments, a key or more attributes.
      uses.formats.add(
          uses.add(tag.group(1), "/>".equals(tag.group(4)) ? attributes : null, hasOwnBundle));
    }
    // Only in the XML syntax is a namespace a tag library.
    Stream<MatchResult> libraries =
        Stream.concat(
            LIBRARY.matcher(source).results(),
            source.contains("java.sun.com/JSP/Page")
                ? NAMESPACE.matcher(source).results()
                : Stream.empty());
    if (libraries.anyMatch(uri -> !KNOWN_LIBRARY.matcher(uri.group(1)).matches())
        || SETTINGS.matcher(source).find()) {
      uses.formats.add(Format.ANY);
    }
    uses.formats.remove(Format.NONE);
    return uses;
  }

  /** Joins the files, leaving out each tag file that none of the others names. */
  private static String used(Map<String, String> sources) {
    var text = new StringBuilder();
    Map<String, String> left = new TreeMap<>(sources);
    int before;
    do {
      before = left.size();
      for (String path : List.copyOf(left.keySet())) {
        if (isUsed(path, text)) {
          text.append(left.remove(path)).append('\n');
        }
      }
    } while (left.size() < before);
    return text.toString();
  }

  private static boolean isUsed(String path, StringBuilder text) {
    return !path.matches(".*\\.tagx?")
        || text.indexOf(':' + Files.getNameWithoutExtension(path)) >= 0;
  }

  /**
   * Returns how a tag uses the locale, and notes its message if it has one.
   *
   * @param attributes null for a tag that has a body
   */
  private Format add(String tag, @Nullable Map<String, String> attributes, boolean hasOwnBundle) {
    return switch (tag) {
      case "message" -> attributes == null || hasOwnBundle ? Format.ANY : addMessage(attributes);
      case "formatDate", "parseDate" ->
          attributes == null
              ? Format.ANY
              : Format.ofDatePattern(attributes.getOrDefault("pattern", ""));
      case "formatNumber" ->
          attributes == null
                  || attributes.containsKey("type")
                  || attributes.getOrDefault("pattern", "").matches(".*[^#0,.].*")
              ? Format.ANY
              : Format.NUMBERS;
      case "parseNumber", "bundle", "setBundle", "setLocale", "theme" -> Format.ANY;

      default -> Format.NONE;
    };
  }

  private Format addMessage(Map<String, String> attributes) {
    String code = attributes.getOrDefault("key", attributes.getOrDefault("code", ""));
    if (!CODE.matcher(code).matches()
        || Stream.of("arguments", "bundle", "message").anyMatch(attributes::containsKey)) {
      return Format.ANY;
    }
    messages.add(code);
    return Format.NONE;
  }

  void reportTo(PageLocale page) {
    formats.forEach(page::use);
    messages.forEach(page::useMessage);
  }
}
