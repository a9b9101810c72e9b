package dev.dollhouse.report;

import java.util.List;

/**
 * What fills a store, judged by a sample.
 *
 * @param keys how many keys or rows it has, those of other applications included
 * @param sampled how many of them were measured
 * @param groups the largest first
 */
public record StoreAudit(long keys, long sampled, List<Group> groups) {
  /**
   * One block's entries, or other keys of one shape. Its count and bytes are scaled up from the
   * sample.
   *
   * @param name such as {@code card}, {@code card (namespace blog)} or {@code views/footer/*};
   *     never a whole key
   * @param ours whether it is a block of this namespace, which {@code FragmentCache.deleteEntries}
   *     can delete
   * @param memoryShare its part of all groups' bytes, from zero to one
   * @param expiringShare the part of its keys that have an expiry, from zero to one
   */
  public record Group(
      String name,
      boolean ours,
      long count,
      long bytes,
      double memoryShare,
      double expiringShare) {}
}
