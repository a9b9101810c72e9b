package dev.dollhouse.internal.othercache;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import dev.dollhouse.internal.purge.Tags;

/**
 * The three types of tag that one cache has. They are types apart so that a change need not purge
 * those that no entry has used.
 *
 * @param values begins the tag of an entry that asked for a key
 * @param absences begins the tag of an entry that found nothing under a key, which a fill purges
 * @param whole begins the tag of an entry that asked for too many keys to name
 */
record CacheTags(String values, String absences, String whole) {
  private static final int MAX_NAME = 100;

  static CacheTags of(String name) {
    String stem =
        Tags.spell(CharMatcher.anyOf("/,").replaceFrom(Ascii.truncate(name, MAX_NAME, ""), '_'));
    return new CacheTags(stem + '/', stem + ":absent/", stem + ":whole/");
  }

  String ofValue(Slot slot) {
    return values + slot.digest();
  }

  String ofAbsence(Slot slot) {
    return absences + slot.digest();
  }

  String ofWhole() {
    return whole + "keys";
  }
}
