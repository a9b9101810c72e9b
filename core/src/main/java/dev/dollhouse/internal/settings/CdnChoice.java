package dev.dollhouse.internal.settings;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableMap;
import dev.dollhouse.internal.key.TextNormalizer;
import dev.dollhouse.spi.Cdn;
import java.util.List;
import java.util.Map;

/**
 * The value of {@code dollhouse.cdn}, checked but not yet combined with {@code
 * dollhouse.cdn.token}.
 */
@FunctionalInterface
public interface CdnChoice {
  CdnChoice NONE = token -> Map.of();

  /**
   * Returns each CDN by its name in the log.
   *
   * @param token empty for none
   */
  Map<String, Cdn> open(String token);

  /** Chooses a CDN of the application's own. */
  static CdnChoice of(Cdn cdn) {
    checkArgument(
        cdn.maxTags() > 0,
        "%s cannot be used. Give it a maxTags() of 1 or more.",
        cdn.getClass().getName());
    return token -> Map.of("the application's CDN", cdn);
  }

  /**
   * Reads the value of {@code dollhouse.cdn}.
   *
   * @throws IllegalArgumentException with the cause and the fix
   */
  static CdnChoice of(String value) {
    if (Settings.word(value).equals("none")) {
      return NONE;
    }
    List<CdnUrl> urls = Setting.CDN.names(value).stream().map(CdnUrl::parse).distinct().toList();
    Setting.CDN.check(!urls.isEmpty(), "is blank. Give a CDN's URL, or none.");
    Setting.CDN.check(
        urls.stream().map(CdnUrl::scheme).distinct().count() == 1,
        "names CDNs of several kinds, which need different headers. Name one kind.");
    return token ->
        urls.stream().collect(ImmutableMap.toImmutableMap(CdnUrl::name, url -> url.open(token)));
  }

  /** Reads the value of {@code dollhouse.cdn.token}. */
  static String token(String value) {
    String token = TextNormalizer.trim(value);
    Setting.CDN_TOKEN.check(
        token.matches("[!-~]*") && !Settings.isQuoted(token),
        "has spaces, quotes or characters other than ASCII. Give the bare token.");
    return token;
  }
}
