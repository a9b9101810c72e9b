package dev.dollhouse.internal.store;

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

  /** Measures an entry, as seen from one namespace. */
  public static Measure ofEntry(
      String ours, String namespace, String block, long bytes, boolean expires) {
    return ours.equals(namespace)
        ? new Measure(Kind.BLOCK, block, bytes, expires)
        : new Measure(Kind.GROUP, inNamespace(block, namespace), bytes, expires);
  }

  public static String inNamespace(String name, String namespace) {
    return name + " (namespace " + namespace + ')';
  }
}
