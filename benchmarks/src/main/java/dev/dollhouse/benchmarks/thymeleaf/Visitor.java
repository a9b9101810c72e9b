package dev.dollhouse.benchmarks.thymeleaf;

import dev.dollhouse.benchmarks.servlet.BodyBuffer;
import java.util.Map;

/** What one thread reuses from request to request. */
record Visitor(BodyBuffer body, Map<String, Object> plumbing) {
  Visitor(Language language) {
    this(new BodyBuffer(), language.newPlumbing());
  }
}
