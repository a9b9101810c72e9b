package dev.dollhouse.spring;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Strings.nullToEmpty;

import com.google.common.primitives.Booleans;
import dev.dollhouse.FragmentCache;
import dev.dollhouse.PurgeStatus;
import dev.dollhouse.internal.settings.Settings;
import java.util.List;
import java.util.Map;
import org.springframework.boot.actuate.endpoint.annotation.WriteOperation;
import org.springframework.boot.actuate.endpoint.jmx.annotation.EndpointJmxExtension;
import org.springframework.boot.actuate.endpoint.web.WebEndpointResponse;
import org.springframework.boot.actuate.endpoint.web.annotation.EndpointWebExtension;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.lang.Nullable;

/**
 * Adds a purge operation to the Actuator endpoint. It needs a property of its own, since Actuator's
 * access settings can turn on all endpoints at once.
 *
 * <p>The parameters use Spring's {@code Nullable}, the only one by which Boot 3 recognizes them as
 * optional.
 */
@Configuration(proxyBeanMethods = false)
@ConditionalOnClass(name = "org.springframework.boot.actuate.endpoint.annotation.Endpoint")
@ConditionalOnProperty(name = "management.endpoint.dollhouse.purge.enabled", havingValue = "true")
final class ActuatorPurges {
  @Bean
  OverWeb dollhouseWebPurges(FragmentCache cache) {
    return new OverWeb(cache);
  }

  @Bean
  OverJmx dollhouseJmxPurges(FragmentCache cache) {
    return new OverJmx(cache);
  }

  /** Answers a bad request itself, since Boot's error page would hide the message. */
  @EndpointWebExtension(endpoint = DollhouseEndpoint.class)
  record OverWeb(FragmentCache cache) {
    @WriteOperation
    public WebEndpointResponse<Map<String, String>> purge(
        @Nullable String tags, @Nullable String pattern, @Nullable String all) {
      try {
        return new WebEndpointResponse<>(run(cache, tags, pattern, all));
      } catch (IllegalArgumentException e) {
        return new WebEndpointResponse<>(
            Map.of("error", String.valueOf(e.getMessage())),
            WebEndpointResponse.STATUS_BAD_REQUEST);
      }
    }
  }

  @EndpointJmxExtension(endpoint = DollhouseEndpoint.class)
  record OverJmx(FragmentCache cache) {
    @WriteOperation
    public Map<String, String> purge(
        @Nullable String tags, @Nullable String pattern, @Nullable String all) {
      return run(cache, tags, pattern, all);
    }
  }

  /**
   * Runs a purge. An empty argument counts as missing, since a JMX console sends empty text for
   * those.
   */
  private static Map<String, String> run(
      FragmentCache cache, @Nullable String tags, @Nullable String pattern, @Nullable String all) {
    List<String> names = Settings.list(nullToEmpty(tags));
    String glob = nullToEmpty(pattern).strip();
    String everything = Settings.word(nullToEmpty(all));
    checkArgument(
        everything.matches("true|false|"), "all is neither true nor false. Give one of those.");
    checkArgument(
        Booleans.countTrue(!names.isEmpty(), !glob.isEmpty(), everything.equals("true")) == 1,
        "Give exactly one of tags (as in \"catalog,product/42\"), pattern (as in \"product/*\") and all (true).");
    checkArgument(
        names.stream().noneMatch(name -> name.contains("*")),
        "A tag has a * in it. Give that as the pattern instead.");
    PurgeStatus status;
    if (!names.isEmpty()) {
      status = cache.invalidate(names);
    } else {
      status = glob.isEmpty() ? cache.clear() : cache.invalidateMatching(glob);
    }
    return Map.of("status", status.name());
  }
}
