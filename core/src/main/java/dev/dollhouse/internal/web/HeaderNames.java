package dev.dollhouse.internal.web;

import dev.dollhouse.internal.key.Names;

/** Classifies a request's headers by their names. */
final class HeaderNames {
  private static final Names SIGN_IN =
      Names.of(
          "authorization",
          "proxy-authorization",
          "remote-user",
          "remote_user",
          "sm_user",
          "iv-user",
          "oam_remote_user",
          "oidc_claim_sub",
          "x-user",
          "x-user-*",
          "x-username",
          "x-remote-user",
          "x-api-key",
          "x-auth-*",
          "x-webauth-user",
          "x-forwarded-user",
          "x-forwarded-email",
          "x-forwarded-preferred-username",
          "x-forwarded-client-cert",
          "ssl-client-cert",
          "x-amzn-oidc-identity",
          "x-goog-authenticated-user-*",
          "x-ms-client-principal*",
          "cf-access-authenticated-user-email",
          "x-authentik-username");

  private static final Names TRACING =
      Names.of(
          "traceparent",
          "tracestate",
          "baggage",
          "b3",
          "x-b3-*",
          "x-request-id",
          "x-correlation-id",
          "x-amzn-trace-id",
          "x-cloud-trace-context",
          "x-datadog-*",
          "sentry-trace",
          "cf-ray",
          "x-request-start",
          "uber-trace-id",
          "sw8",
          "sw8-*",
          "newrelic",
          "x-newrelic-*",
          "x-instana-*",
          "x-dynatrace*",
          "elastic-apm-traceparent",
          "x-ot-span-context",
          "x-amz-cf-id",
          "x-azure-ref",
          "x-varnish");

  private static final Names OF_BROWSERS =
      Names.of(
          "accept",
          "accept-*",
          "cache-control",
          "connection",
          "content-length",
          "content-type",
          "cookie",
          "dnt",
          "from",
          "host",
          "http2-settings",
          "if-*",
          "keep-alive",
          "pragma",
          "priority",
          "purpose",
          "range",
          "referer",
          "sec-*",
          "te",
          "upgrade",
          "upgrade-*",
          "user-agent");

  /**
   * Headers that proxies add. Those that give a country or a kind of device are not listed, since a
   * page may well depend on them.
   */
  private static final Names OF_PROXIES =
      Names.of(
          "via",
          "forwarded",
          "x-forwarded-*",
          "x-original-forwarded-for",
          "x-real-ip",
          "x-client-ip",
          "true-client-ip",
          "proxy-client-ip",
          "wl-proxy-client-ip",
          "cdn-loop",
          "cf-connecting-ip*",
          "cf-visitor",
          "cloudfront-forwarded-proto",
          "cloudfront-viewer-address",
          "fastly-*",
          "akamai-origin-hop",
          "x-akamai-config-log-detail",
          "x-azure-clientip",
          "x-azure-socketip",
          "x-arr-*",
          "x-envoy-*",
          "x-timer",
          "x-scheme",
          "x-trace-id",
          "request-id",
          "request-context",
          "fly-request-id",
          "fly-client-ip",
          "connect-time",
          "total-route-time");

  /** The proxies' headers that name the site. */
  private static final Names OF_SITE = Names.of("x-forwarded-host", "x-forwarded-prefix");

  /** The proxies' headers that describe the connection, such as its scheme and port. */
  private static final Names OF_CONNECTION =
      Names.of(
          "x-forwarded-proto",
          "x-forwarded-port",
          "x-forwarded-ssl",
          "x-scheme",
          "cf-visitor",
          "cloudfront-forwarded-proto",
          "fastly-ssl");

  private static final Names NOT_FOR_VARY =
      Names.of("host", "content-*", "if-*", "range", "upgrade", "connection");

  private HeaderNames() {}

  static boolean signsIn(String header) {
    return SIGN_IN.has(header);
  }

  /**
   * Tells whether a header is a trace or request id, which differs on every request and does not
   * affect the reply.
   */
  static boolean isTracing(String header) {
    return TRACING.has(header);
  }

  /** Tells whether a header is one that browsers, proxies or tracers send as a matter of course. */
  static boolean isRoutine(String header) {
    return OF_BROWSERS.has(header)
        || isTracing(header)
        || (OF_PROXIES.has(header) && !OF_SITE.has(header));
  }

  /**
   * Tells whether a proxy sets a header to a value that identifies the client or the request, such
   * as the client's address.
   */
  static boolean tellsOfClient(String header) {
    return OF_PROXIES.has(header)
        && !OF_SITE.has(header)
        && !OF_CONNECTION.has(header)
        && !signsIn(header);
  }

  /**
   * Tells whether a header is worth naming in {@code Vary}. Left out are those that caches handle
   * anyway, that no guest sends, or that a proxy adds.
   */
  static boolean belongsInVary(String header) {
    return !NOT_FOR_VARY.has(header)
        && !signsIn(header)
        && !isTracing(header)
        && !OF_PROXIES.has(header);
  }
}
