package dev.dollhouse.internal.store;

import org.jspecify.annotations.Nullable;

/**
 * Counts the memory that one block, page rule or value cache takes in the cache that all of them
 * use. {@link FairEviction} compares these. Thread-safe.
 */
public final class Share {
  /** Fewer unread items than this say nothing about a block, however large they are. */
  private static final int MIN_UNREAD = 100;

  /** An item counts as unread until its key is first looked up. */
  private long readBytes;

  private long unreadBytes;
  private int unread;
  private boolean seldomReused;

  /**
   * The bytes stored lately, as of {@link #storedAsOf}. Older bytes count less. See {@link
   * #storedLately}.
   */
  private double stored;

  private long storedAsOf;

  /**
   * Tells whether most of what the block stores is never read. That becomes true when its unread
   * items take half of the cache, or when one is evicted. It becomes false again once they take
   * little room.
   */
  public synchronized boolean isSeldomReused(long maxBytes) {
    if (unreadBytes <= maxBytes / 16 + readBytes / 4) {
      seldomReused = false;
    } else if (unreadBytes > maxBytes / 2 && unread >= MIN_UNREAD) {
      seldomReused = true;
    }
    return seldomReused;
  }

  public synchronized long bytes() {
    return readBytes + unreadBytes;
  }

  /** Notes that an item was evicted before it was ever read. */
  synchronized void lostUnread() {
    seldomReused = true;
  }

  /**
   * Returns the bytes stored lately, as a sum that decays while the cache is written to.
   *
   * @param total the bytes that all shares have stored so far
   * @param halfLife how much {@code total} grows before a stored byte counts half
   */
  synchronized double storedLately(long total, long halfLife) {
    return stored * Math.pow(0.5, (double) Math.max(0, total - storedAsOf) / (double) halfLife);
  }

  synchronized void addStored(int bytes, long total, long halfLife) {
    stored = storedLately(total, halfLife) + bytes;
    storedAsOf = total;
  }

  /** One value in the cache, which its share counts while it is there. */
  public abstract static class Item {
    /** An item that has been used this often is popular. */
    static final int POPULAR = 4;

    final Share share;
    final int weight;

    /** Whether it has been stored or used since room was last made. Races only lose a use. */
    boolean recent = true;

    /** Counts up to {@link #POPULAR}. */
    int uses;

    private boolean counted;
    private boolean read;

    protected Item(Share share, int weight) {
      this.share = share;
      this.weight = weight;
    }

    public final int weight() {
      return weight;
    }

    /**
     * Notes a lookup. For a popular item this writes no field, so that threads do not contend for
     * it.
     */
    public final void use() {
      if (!recent) {
        recent = true;
      }
      if (uses < POPULAR) {
        uses++;
        if (!read) {
          markRead();
        }
      }
    }

    private void markRead() {
      synchronized (share) {
        count(counted ? -1 : 0);
        read = true;
        count(counted ? 1 : 0);
      }
    }

    /**
     * Starts to count this item. If it replaces an earlier item of the same key, it inherits that
     * item's uses.
     */
    final void add(@Nullable Item before) {
      synchronized (share) {
        counted = true;
        read = before != null;
        uses = before == null ? 0 : Math.max(1, before.uses);
        count(1);
      }
    }

    /** Stops counting this item, since the cache has dropped it. */
    public final void removed() {
      synchronized (share) {
        count(counted ? -1 : 0);
        counted = false;
      }
    }

    private void count(int sign) {
      if (read) {
        share.readBytes += (long) sign * weight;
      } else {
        share.unreadBytes += (long) sign * weight;
        share.unread += sign;
      }
    }
  }
}
