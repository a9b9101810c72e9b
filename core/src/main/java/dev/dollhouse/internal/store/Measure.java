package dev.dollhouse.internal.store;

import dev.dollhouse.spi.Shard;
import java.util.Objects;
import java.util.regex.Matcher;

/** What an audit learns of one key. */
public record Measure(Kind kind, String name, long bytes, boolean expires) {
  /** What the name is. */
  public enum Kind {
    /** The label of a block in this namespace. */
    BLOCK,
    /** The name of a group that holds none of this namespace's entries. */
    GROUP,
    /** Another application's key, which must not be shown. */
    FOREIGN
  }

  /** Classifies a key for the audit of one namespace. */
  static Measure of(Shard.Usage usage, String namespace) {
    Matcher ours = StoreKeys.PATTERN.matcher(usage.key());
    Kind kind = Kind.GROUP;
    String name;
    if (usage.group() != null) {
      name = usage.group();
    } else if (!ours.matches()) {
      kind = Kind.FOREIGN;
      name = usage.key();
    } else if (StoreKeys.NODES.equals(ours.group("block"))) {
      name = inNamespace("running nodes", ours);
    } else if (ours.group("block") != null
        && !Records.isLabel(ours.group("block"))
        && namespace.equals(ours.group("namespace"))) {
      kind = Kind.BLOCK;
      name = ours.group("block");
    } else {
      String log = ours.group("schedule") == null ? "purge log" : "scheduled purges";
      name = inNamespace(Objects.requireNonNullElse(ours.group("block"), log), ours);
    }
    return new Measure(kind, name, usage.bytes(), usage.expires());
  }

  private static String inNamespace(String name, Matcher key) {
    return name + " (namespace " + key.group("namespace") + ')';
  }
}
