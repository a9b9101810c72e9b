package dev.dollhouse;

import static java.util.stream.Collectors.groupingBy;

import dev.dollhouse.internal.store.Measure;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Groups other applications' keys by prefix for the audit, as in {@code views/footer/*}. Such a
 * pattern is the key's <em>shape</em>.
 *
 * <p>A key may hold a user's name or a token, which the audit must not show. So a shape stops
 * before the key's last part, before anything but a plain word, and before a word that few keys
 * share.
 */
final class KeyShapes {
  /**
   * One word with its separator. A dot, dash or underscore separates words only if the rest of the
   * key has no {@code :}, {@code /}, {@code |} or {@code @}.
   */
  private static final Pattern WORD =
      Pattern.compile(
          "[:/|]{0,2}(?:v?\\d:|[A-Za-z_{][A-Za-z_.}-]{0,31}[:/|]++|[A-Za-z]{1,24}[_.-](?![^:/|@]*[:/|@]))(?=.)",
          Pattern.DOTALL);

  private static final int MIN_SHARING = 5;
  private static final double MIN_SHARE = 0.01;
  private static final int MAX_WORDS = 5;

  /**
   * How often a group may be divided into subgroups. More would divide it by the values in its
   * keys, such as URLs.
   */
  private static final int MAX_FORKS = 2;

  private final Map<String, String> shapes = new HashMap<>();

  private KeyShapes() {}

  /** Returns the shape of each key, by its name. */
  static Map<String, String> of(List<Measure> keys) {
    var all = new KeyShapes();
    all.split(keys, "", 0, 0);
    return all.shapes;
  }

  private void split(List<Measure> keys, String prefix, int words, int forks) {
    boolean deepest = words == MAX_WORDS || forks == MAX_FORKS;
    Map<String, List<Measure>> byWord =
        keys.stream().collect(groupingBy(key -> deepest ? "" : wordAfter(prefix, key.name())));
    long bytes = bytesOf(keys);
    byWord.forEach(
        (word, sharing) -> {
          boolean matters =
              sharing.size() >= MIN_SHARE * keys.size() || bytesOf(sharing) >= MIN_SHARE * bytes;
          if (!word.isEmpty() && matters && (words == 0 || sharing.size() >= MIN_SHARING)) {
            boolean forked = words == 0 || byWord.size() > 1;
            split(sharing, prefix + word, words + 1, forked ? forks + 1 : forks);
          } else {
            sharing.forEach(key -> shapes.put(key.name(), prefix + '*'));
          }
        });
  }

  /** Returns the next word with its separator, or nothing. */
  private static String wordAfter(String prefix, String key) {
    Matcher word = WORD.matcher(key).region(prefix.length(), key.length());
    return word.lookingAt() ? word.group() : "";
  }

  private static long bytesOf(List<Measure> keys) {
    return keys.stream().mapToLong(Measure::bytes).sum();
  }
}
