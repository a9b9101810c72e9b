package dev.dollhouse.internal.purge;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class PurgePollerTest {
  private static final Duration WAIT = Duration.ofSeconds(30);

  @Test
  void anErrorFailsOnePollAndNotTheNext() {
    var outOfMemory = new AtomicBoolean(true);
    var left = new AtomicBoolean();
    Runnable poll =
        () -> {
          if (outOfMemory.get()) {
            throw new OutOfMemoryError("thrown by the test");
          }
        };
    var poller =
        new PurgePoller("dollhouse-test", poll, () -> left.set(true), Duration.ofMillis(50));
    poller.start();
    assertThat(poller.pollOnce(WAIT)).isFalse();

    outOfMemory.set(false);
    assertThat(poller.pollOnce(WAIT)).isTrue();

    poller.close();
    assertThat(left).isTrue();
  }
}
