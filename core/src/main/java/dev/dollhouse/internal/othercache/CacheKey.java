package dev.dollhouse.internal.othercache;

import java.util.Arrays;
import java.util.regex.Pattern;

/**
 * One key of one cache.
 *
 * @param storage tells apart two caches with the same name, such as two tenants'
 */
record CacheKey(String cache, int storage, Object key) {
  /** What {@code Object.toString} gives, which differs between equal keys and between nodes. */
  private static final Pattern IDENTITY = Pattern.compile("[\\w;]@\\p{XDigit}{4,8}\\b");

  /** Returns a key as a remote cache sees it, where {@code 1}, {@code 1L} and "1" are the same. */
  static String textOf(Object key) {
    if (key instanceof String text) {
      return text;
    }
    String text = key instanceof Object[] parts ? Arrays.deepToString(parts) : key.toString();
    return IDENTITY.matcher(text).find() ? "?" : text;
  }

  /** Returns a hash of the key, for its tag. Keys whose hashes collide are purged together. */
  String digest() {
    return Integer.toHexString(key.hashCode());
  }
}
