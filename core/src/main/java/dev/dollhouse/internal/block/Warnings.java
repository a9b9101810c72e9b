package dev.dollhouse.internal.block;

import static dev.dollhouse.internal.key.Log.log;

import com.google.common.base.CharMatcher;
import dev.dollhouse.internal.key.Heap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;

/** Logs each warning once, on one line. */
final class Warnings {
  private static final int MAX_WARNINGS = Heap.fit(10_000);
  private static final int MAX_REPORTED = 100;
  private static final CharMatcher CONTROL =
      CharMatcher.javaIsoControl().or(CharMatcher.anyOf("\u2028\u2029"));

  private final Set<Object> given = ConcurrentHashMap.newKeySet();
  private final List<String> reported = new CopyOnWriteArrayList<>();

  /** Logs a message that holds nothing of a request, and keeps it for the report. */
  void once(String message) {
    onceInReport(message, () -> message);
  }

  /** Like {@link #once(String)}, for a message that is made only if its subject is new. */
  void onceInReport(Object subject, Supplier<String> message) {
    once(
        subject,
        () -> {
          String text = message.get();
          if (reported.size() < MAX_REPORTED) {
            reported.add(text);
          }
          return text;
        });
  }

  List<String> reported() {
    return List.copyOf(reported);
  }

  /** Logs the message unless one with an equal subject has been logged. */
  void once(Object subject, Supplier<String> message) {
    if (!given.contains(subject) && given.size() < MAX_WARNINGS && given.add(subject)) {
      log.warn(CONTROL.replaceFrom(message.get(), ' '));
    }
  }
}
