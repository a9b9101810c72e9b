package dev.dollhouse.spi;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.time.Duration;
import java.util.List;

/**
 * A CDN or reverse proxy in front of the application, which can purge pages by tag. Implement this
 * to use one that Dollhouse has no client for.
 *
 * <p>Only {@link #purge} is required. Dollhouse tags the pages, batches the purges and retries
 * them.
 */
public interface Cdn {
  /**
   * Drops every page that has any of the tags, and returns once the CDN has accepted the purge.
   *
   * <p>Dollhouse calls this on one of its own threads, and tries again later if it throws. It may
   * block, but should time out.
   *
   * @param tags at least one and at most {@link #maxTags}; each is eight lower-case letters and
   *     digits
   * @throws IOException with a message for the log that gives the cause and the fix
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

  /** Returns the separator between the tags in the {@link #tagHeader}. */
  default String tagSeparator() {
    return " ";
  }

  /**
   * Returns the response header that only the CDN obeys. Dollhouse sets it to {@code max-age=…} or
   * {@code no-store}.
   */
  default String controlHeader() {
    return "Surrogate-Control";
  }

  /**
   * Thrown by {@link Cdn#purge} when the CDN asks for a pause, as with status 429 and {@code
   * Retry-After}. Dollhouse waits for the delay before it tries again.
   */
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
