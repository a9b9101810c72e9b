package dev.dollhouse.spi;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.time.Duration;
import java.util.List;

/**
 * A shared cache in front of the application, which drops pages by tag. Only {@link #purge} must be
 * written: Dollhouse tags the pages, and does the batching and the retries.
 */
public interface Cdn {
  /**
   * Drops every page that has any of the tags, and returns once the CDN has accepted that. It is
   * called from one of Dollhouse's own threads, and again after anything that it throws. It may
   * block, but should time out.
   *
   * @param tags from one to {@link #maxTags}, each of eight lower-case letters and digits
   * @throws IOException with the cause and the fix, for the log
   */
  void purge(List<String> tags) throws IOException;

  /** Returns how many tags one purge may name. */
  default int maxTags() {
    return 100;
  }

  /** Returns the response header that lists a page's tags. */
  default String tagHeader() {
    return "Surrogate-Key";
  }

  /** Returns what stands between the tags in that header. */
  default String tagSeparator() {
    return " ";
  }

  /** Returns the response header that gives the CDN alone a {@code max-age} or {@code no-store}. */
  default String controlHeader() {
    return "Surrogate-Control";
  }

  /** Says that the CDN takes no purge for a while, as with status 429 and {@code Retry-After}. */
  final class RetryLater extends IOException {
    private static final long serialVersionUID = 1;

    private final Duration delay;

    public RetryLater(String message, Duration delay) {
      super(message);
      this.delay = requireNonNull(delay);
    }

    public Duration delay() {
      return delay;
    }
  }
}
