package dev.dollhouse.internal.store;

import dev.dollhouse.internal.key.Key;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Makes and parses one namespace's keys in a remote store, such as {@code
 * dollhouse:shop:card:{9f2c}:3b1e…}. The part in braces is a hash of the block's label. It keeps a
 * block's entries on one shard of a Redis cluster, so that one command can reach them all.
 */
public record StoreKeys(String namespace) {
  /**
   * Takes the place of a block's label in the keys of the nodes' own records. No block can have
   * this label.
   */
  static final String NODES = "~nodes";

  /** Matches the keys of any namespace, and those of their {@link Blob}s. */
  public static final Pattern PATTERN =
      Pattern.compile(
          "dollhouse:(?<namespace>[\\w.-]{1,64}):"
              + "(?:(?<block>~?[\\w./-]{1,100}):\\{(?:\\p{XDigit}{4}|log)}:\\p{XDigit}+|\\{log}(?<schedule>:schedule)?)"
              + "(?::\\p{XDigit}{16}\\.\\d+)?");

  /**
   * Returns the key of a block's record.
   *
   * @param block the block's {@link Entry#label}
   * @param id 40 hex digits. SQL names a row by this alone, so it must be a hash that covers the
   *     namespace and the block.
   */
  public String of(String block, String id) {
    return prefixOf(block) + id;
  }

  /** Returns the start of a block's keys. */
  public String prefixOf(String block) {
    String shard = HexFormat.of().toHexDigits((short) block.hashCode());
    return "dollhouse:" + namespace + ':' + block + ":{" + shard + "}:";
  }

  /** Returns the key of the purge log, with which the keys of its parts start. */
  public String log() {
    return "dollhouse:" + namespace + ":{log}";
  }

  /** Returns the key of a record about running nodes, which is on the purge log's shard. */
  public String node(String name) {
    return "dollhouse:"
        + namespace
        + ':'
        + NODES
        + ":{log}:"
        + Key.digestOf(List.of(namespace, NODES, name));
  }

  public static String blockOf(String key) {
    int end = key.lastIndexOf(":{");
    return key.substring(key.lastIndexOf(':', end - 1) + 1, end);
  }

  /** Tells whether a key is that of a part of a {@link Blob}. */
  static boolean isPart(String key) {
    return idOf(key).indexOf('.') >= 0;
  }

  public static String idOf(String key) {
    return key.substring(key.lastIndexOf(':') + 1);
  }
}
