package dev.dollhouse;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.dollhouse.internal.block.Durations;
import dev.dollhouse.internal.block.PageSpec;
import dev.dollhouse.internal.block.Policy;
import dev.dollhouse.internal.block.RequestState;
import dev.dollhouse.internal.key.TextNormalizer;
import dev.dollhouse.internal.purge.Tags;
import dev.dollhouse.internal.settings.Settings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Says which pages are cached whole for guests, and for how long.
 *
 * <pre>{@code
 * builder.page(PageRule.of("/products/*", Duration.ofHours(1)).tags("catalog"));
 * }</pre>
 *
 * <p>Each method rejects a bad value at once.
 */
public final class PageRule {
  private static final Pattern PATH =
      Pattern.compile("/[^*?\\s]*|(/[^*?\\s]*)?/\\*|\\*\\.[^*?/\\s]+");

  private final String pattern;
  private final Duration ttl;
  private final Set<Integer> statuses = new HashSet<>(Set.of(200));
  private final List<String> tags = new ArrayList<>();
  private Duration stale = Duration.ZERO;
  private Predicate<RequestState> condition = state -> true;
  private @Nullable Set<String> parameters;
  private boolean ignoresNoCache;
  private boolean needsStatedLifetime;
  private boolean usesCdn;

  private PageRule(String pattern, Duration ttl) {
    this.pattern = pattern;
    this.ttl = ttl;
  }

  /**
   * Starts a rule.
   *
   * @param pattern a path such as {@code /about}, a prefix such as {@code /products/*}, or an
   *     extension such as {@code *.html}. {@code /} is the home page alone.
   */
  public static PageRule of(String pattern, Duration ttl) {
    checkArgument(
        PATH.matcher(pattern).matches(),
        "\"%s\" is not a path pattern. Write one such as /about, /products/* or *.html.",
        pattern);
    return new PageRule(pattern, Durations.of("ttl", ttl));
  }

  /** Adds tags by which the pages can be purged. */
  @CanIgnoreReturnValue
  public PageRule tags(String... names) {
    TextNormalizer.list(String.join(",", names)).forEach(name -> tags.add(Tags.normalize(name)));
    return this;
  }

  /**
   * Sets how long past its ttl a page may still be served. The old page is served while one request
   * renders the new one, and if that render throws.
   */
  @CanIgnoreReturnValue
  public PageRule stale(Duration time) {
    stale = Durations.of("stale", time);
    return this;
  }

  /** Uses the cache only for the requests that pass a test. */
  @CanIgnoreReturnValue
  public PageRule when(Predicate<CacheRequest> test) {
    requireNonNull(test);
    condition = condition.and(state -> test.test(new CacheRequestAdapter(state)));
    return this;
  }

  /**
   * Lists the query parameters that a cached page may have. A request with any other bypasses the
   * cache. Tracking parameters, such as {@code utm_source}, do not count.
   */
  @CanIgnoreReturnValue
  public PageRule allowingParameters(String... names) {
    parameters = Set.copyOf(Settings.names(names));
    return this;
  }

  /** Stores 301 or 404 replies as well as 200. */
  @CanIgnoreReturnValue
  public PageRule alsoStoring(int... more) {
    for (int status : more) {
      checkArgument(
          status == 200 || status == 301 || status == 404,
          "Only the statuses 200, 301 and 404 can be stored. Name those.");
      statuses.add(status);
    }
    return this;
  }

  /** Stores replies that say {@code no-cache}, for applications that send it on everything. */
  @CanIgnoreReturnValue
  public PageRule ignoringNoCache() {
    ignoresNoCache = true;
    return this;
  }

  /** Stores only replies with {@code s-maxage}, {@code max-age} or {@code Expires}. */
  @CanIgnoreReturnValue
  public PageRule onlyWithStatedLifetime() {
    needsStatedLifetime = true;
    return this;
  }

  /** Lets the CDN that {@code dollhouse.cdn} names keep the pages too. */
  @CanIgnoreReturnValue
  public PageRule cdn() {
    usesCdn = true;
    return this;
  }

  PageSpec spec() {
    return new PageSpec(
        pattern,
        new Policy(ttl, stale, null, List.copyOf(tags)),
        condition,
        parameters,
        Set.copyOf(statuses),
        ignoresNoCache,
        needsStatedLifetime,
        usesCdn);
  }
}
