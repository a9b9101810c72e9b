package dev.dollhouse.internal.store.redis;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import com.google.common.net.HostAndPort;
import dev.dollhouse.internal.store.Secrets;
import java.net.InetSocketAddress;
import java.net.URL;
import java.net.URLDecoder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where a Redis is and how to sign in, as written in {@code dollhouse.store}. Nothing here needs
 * Jedis.
 *
 * @param master the name by which sentinels know the master, or empty
 */
public record RedisUrl(
    Topology topology,
    boolean tls,
    List<InetSocketAddress> hosts,
    @Nullable String user,
    @Nullable String password,
    int database,
    String master,
    @Nullable String sentinelPassword) {
  /** The password runs to the last {@code @}, so that it may be written without escapes. */
  private static final Pattern URL =
      Pattern.compile(
          "(?is)redis(s?)(?:-(cluster|sentinel))?://(?:(.*)@)?([^/?@]+)(?:/(\\d{0,5}))?(?:\\?([^@]*))?");

  private static final Pattern ESCAPES = Pattern.compile("(?:%\\p{XDigit}{2})+");

  /** How the servers are arranged. */
  public enum Topology {
    STANDALONE,
    CLUSTER,
    SENTINEL
  }

  /**
   * Reads a URL.
   *
   * @throws IllegalArgumentException with the cause and the fix, and no part of the URL
   */
  public static RedisUrl parse(String text) {
    Matcher url = URL.matcher(text);
    checkArgument(
        url.matches(), "is not a Redis URL. Write one such as redis://user:password@host:6379/0.");
    Topology topology =
        url.group(2) == null
            ? Topology.STANDALONE
            : Topology.valueOf(Ascii.toUpperCase(url.group(2)));
    boolean sentinel = topology == Topology.SENTINEL;
    List<InetSocketAddress> hosts =
        Splitter.on(',')
            .trimResults()
            .splitToStream(url.group(4))
            .map(host -> host(host, sentinel ? 26379 : 6379))
            .toList();
    checkArgument(
        topology != Topology.STANDALONE || hosts.size() == 1,
        "names several hosts. Start it with redis-cluster:// or redis-sentinel://, or name one.");
    int database = Strings.isNullOrEmpty(url.group(5)) ? 0 : Integer.parseInt(url.group(5));
    checkArgument(
        topology != Topology.CLUSTER || database == 0,
        "names a database, and a cluster has none. Leave it out.");
    Map<String, String> options = new HashMap<>();
    for (String option :
        Splitter.on('&').omitEmptyStrings().split(Strings.nullToEmpty(url.group(6)))) {
      int equals = option.indexOf('=');
      options.put(
          Ascii.toLowerCase(option.substring(0, Math.max(0, equals))),
          decode(option.substring(equals + 1)));
    }
    checkArgument(
        (sentinel ? Set.of("master", "sentinel-password") : Set.of()).containsAll(options.keySet()),
        "has an unknown option. Only redis-sentinel:// takes any: master and sentinel-password.");
    String master = options.getOrDefault("master", "");
    checkArgument(
        !sentinel || !master.isEmpty(), "does not name the sentinels' master. Add ?master=NAME.");
    String account = Strings.nullToEmpty(url.group(3));
    int colon = account.indexOf(':');
    return new RedisUrl(
        topology,
        !url.group(1).isEmpty(),
        hosts,
        colon > 0 ? decode(account.substring(0, colon)) : null,
        Strings.emptyToNull(decode(account.substring(colon + 1))),
        database,
        master,
        options.get("sentinel-password"));
  }

  @SuppressWarnings(
      "UnusedException") // The cause quotes the text, which may be a misplaced password.
  private static InetSocketAddress host(String text, int defaultPort) {
    try {
      HostAndPort host = HostAndPort.fromString(text).withDefaultPort(defaultPort);
      checkArgument(host.getHost().matches("[\\w.:%-]+"));
      return InetSocketAddress.createUnresolved(host.getHost(), host.getPort());
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "has a bad host or port. Write them as in redis://host:6379.");
    }
  }

  /** Undoes percent escapes, and leaves a plus or a lone percent sign as it is. */
  private static String decode(String text) {
    return ESCAPES
        .matcher(text)
        .replaceAll(escapes -> Matcher.quoteReplacement(URLDecoder.decode(escapes.group(), UTF_8)));
  }

  Secrets secrets() {
    return new Secrets(
        List.of(Strings.nullToEmpty(password), Strings.nullToEmpty(sentinelPassword)));
  }

  @Override
  public String toString() {
    return topology + " " + hosts;
  }
}
