package dev.dollhouse.scenarios.site;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.AppenderBase;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;
import org.slf4j.LoggerFactory;

/** What Dollhouse has logged at WARN and above. */
public final class Warnings {
  private static final Queue<String> LOGGED = new ConcurrentLinkedQueue<>();

  static {
    var logger = (Logger) LoggerFactory.getLogger("dev.dollhouse");
    var appender =
        new AppenderBase<ILoggingEvent>() {
          @Override
          protected void append(ILoggingEvent event) {
            LOGGED.add(event.getFormattedMessage());
          }
        };
    appender.setContext(logger.getLoggerContext());
    appender.start();
    logger.addAppender(appender);
  }

  private Warnings() {}

  /** Returns the warnings since the last call. */
  public static List<String> take() {
    var taken = new ArrayList<String>();
    for (String warning = LOGGED.poll(); warning != null; warning = LOGGED.poll()) {
      taken.add(warning);
    }
    return taken;
  }

  /** Drops the warnings that an action logs, and keeps the earlier ones. */
  public static <T> T dropDuring(Supplier<T> action) {
    List<String> earlier = take();
    T result = action.get();
    LOGGED.clear();
    LOGGED.addAll(earlier);
    return result;
  }

  public static void assertOne(String... words) {
    assertThat(take()).as("warnings").singleElement().asString().contains(words);
  }

  /** Allows no warning or one, for a block that may or may not be stored. */
  public static void assertAtMostOne() {
    assertThat(take()).as("warnings").hasSizeLessThanOrEqualTo(1);
  }

  public static void assertNone() {
    assertThat(take()).as("warnings").isEmpty();
  }
}
