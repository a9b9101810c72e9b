package dev.dollhouse.internal.othercache;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import dev.dollhouse.internal.purge.Tags;

/**
 * The three types of tag that one cache has. They are separate types so that a change need not
 * purge a type that no entry has used.
 *
 * @param values the prefix of the tag of an entry that read a key
 * @param absences the prefix of the tag of an entry that found nothing under a key. Filling the key
 *     purges it.
 * @param whole the prefix of the tag of an entry that read too many keys to name
 */
record CacheTags(String values, String absences, String whole) {
  private static final int MAX_NAME = 100;

  static CacheTags of(String name) {
    String stem =
        Tags.spell(CharMatcher.anyOf("/,").replaceFrom(Ascii.truncate(name, MAX_NAME, ""), '_'));
    return new CacheTags(stem + '/', stem + ":absent/", stem + ":whole/");
  }

  String ofValue(CacheKey cacheKey) {
    return values + cacheKey.digest();
  }

  String ofAbsence(CacheKey cacheKey) {
    return absences + cacheKey.digest();
  }

  String ofWhole() {
    return whole + "keys";
  }
}
