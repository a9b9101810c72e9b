package dev.dollhouse.internal.block;

import dev.dollhouse.internal.key.Key;
import dev.dollhouse.internal.store.Input;
import java.util.List;
import java.util.Set;

/**
 * What is fixed about one place that caches.
 *
 * @param place the template and line, for messages
 * @param source a digest of the block's position and source
 * @param vary inputs that are in the key whether or not the body reads them
 * @param loop whether it has an entry for each item of a loop
 */
public record BlockSpec(
    String place, String name, Key source, List<Input> vary, Set<String> ignore, boolean loop) {
  /** The name of every guest page. */
  public static final String PAGE = "page";

  public boolean isPage() {
    return name.equals(PAGE) && place.startsWith(PAGE + " ");
  }

  /** Returns how messages name the pages of a rule. */
  public static String placeOfPage(String pattern) {
    return PAGE + " " + pattern;
  }
}
