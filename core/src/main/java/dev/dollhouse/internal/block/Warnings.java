package dev.dollhouse.internal.block;

import com.google.common.base.CharMatcher;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs each warning once, on one line. */
final class Warnings {
  private static final Logger log = LoggerFactory.getLogger("dev.dollhouse.FragmentCache");
  private static final int MAX_WARNINGS = 10_000;
  private static final CharMatcher CONTROL =
      CharMatcher.javaIsoControl().or(CharMatcher.anyOf("\u2028\u2029"));

  private final Set<Object> given = ConcurrentHashMap.newKeySet();

  void once(String message) {
    once(message, () -> message);
  }

  /** Logs the message unless one with an equal subject has been logged. */
  void once(Object subject, Supplier<String> message) {
    if (!given.contains(subject) && given.size() < MAX_WARNINGS && given.add(subject)) {
      log.warn(CONTROL.replaceFrom(message.get(), ' '));
    }
  }
}
