package dev.dollhouse.spring;

import dev.dollhouse.FragmentCache;
import dev.dollhouse.report.Report;
import org.springframework.boot.actuate.endpoint.annotation.Endpoint;
import org.springframework.boot.actuate.endpoint.annotation.ReadOperation;

/**
 * The Actuator endpoint that serves the report at {@code /actuator/dollhouse}. Set {@code
 * management.endpoint.dollhouse.purge.enabled} to add an operation that purges.
 */
@Endpoint(id = "dollhouse")
public final class DollhouseEndpoint {
  private final FragmentCache cache;

  public DollhouseEndpoint(FragmentCache cache) {
    this.cache = cache;
  }

  @ReadOperation
  public Report report() {
    return cache.report();
  }
}
