package dev.dollhouse;

import dev.dollhouse.report.StoreAudit;
import java.util.Formatter;
import java.util.Locale;

/** Lays an audit out for a terminal. */
final class AuditTable {
  private static final String ROW = "%12s %10s %7s %9s  %-5s %s%n";

  private AuditTable() {}

  static String of(StoreAudit audit, String namespace) {
    var text = new Formatter(Locale.ROOT);
    text.format(
        "Keys: %,d. Sampled: %,d. Namespace: %s.%n", audit.keys(), audit.sampled(), namespace);
    if (!audit.groups().isEmpty()) {
      text.format("%n").format(ROW, "KEYS", "MEMORY", "SHARE", "EXPIRING", "OURS", "GROUP");
    }
    for (StoreAudit.Group group : audit.groups()) {
      text.format(
          ROW,
          String.format(Locale.ROOT, "%,d", group.count()),
          size(group.bytes()),
          percent(group.memoryShare()),
          percent(group.expiringShare()),
          group.ours() ? "yes" : "no",
          printable(group.name()));
    }
    return text.toString();
  }

  /**
   * Replaces control characters, with which a key could move the cursor, start a line or reverse
   * the text.
   */
  static String printable(String text) {
    return text.replaceAll("[\\p{C}\\p{Zl}\\p{Zp}]", "?");
  }

  private static String percent(double share) {
    return String.format(Locale.ROOT, "%.1f%%", 100 * share);
  }

  private static String size(long bytes) {
    int power = (63 - Long.numberOfLeadingZeros(Math.max(1, bytes))) / 10;
    return power == 0
        ? bytes + " B"
        : String.format(
            Locale.ROOT, "%.1f %cB", bytes / Math.pow(1024, power), "KMGTPE".charAt(power - 1));
  }
}
