package dev.dollhouse.internal.cdn;

import dev.dollhouse.internal.store.Secrets;
import dev.dollhouse.spi.Cdn;
import java.util.Map;

/**
 * Where purges go.
 *
 * @param cdns by a name for the log. They all take the same headers, and there is at least one.
 * @param secrets hides the token
 */
public record CdnSettings(Map<String, Cdn> cdns, Secrets secrets) {}
