package dev.dollhouse.testservers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.UncheckedIOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.opentest4j.TestAbortedException;

/** The faults that other tests rely on really happen. */
@Tag("slow")
class ServersTest {
  @Test
  void redisRestartsFromItsSnapshotOrEmpty() {
    try (Redis redis = Redis.start("--requirepass", "secret")) {
      redis.command("SET", "saved", 1);
      redis.snapshot();
      redis.command("SET", "lost", 2);
      redis.restartFromSnapshot();
      assertThat(redis.keys()).containsExactly("saved");

      redis.kill();
      assertThatThrownBy(redis::keys).isInstanceOf(UncheckedIOException.class);
      redis.restartEmpty();
      assertThat(redis.keys()).isEmpty();
    }
  }

  @Test
  void frozenRedisAnswersOnceThawed() {
    try (Redis redis = Redis.start()) {
      redis.freeze();
      var reply = CompletableFuture.supplyAsync(() -> redis.text("PING"));
      assertThatThrownBy(() -> reply.get(100, TimeUnit.MILLISECONDS))
          .isInstanceOf(TimeoutException.class);
      redis.thaw();
      assertThat(reply.join()).isEqualTo("PONG");
    }
  }

  @Test
  void closingLeavesNoProcessEvenIfFrozen() {
    ProcessHandle process;
    try (Redis redis = Redis.start()) {
      String id = redis.text("INFO", "server").replaceFirst("(?s).*process_id:(\\d+).*", "$1");
      process = ProcessHandle.of(Long.parseLong(id)).orElseThrow();
      redis.freeze();
    }
    assertThat(process.isAlive()).isFalse();
  }

  @Test
  void missingProgramSkipsTheTest() {
    assertThatThrownBy(() -> Programs.find("no-such-server"))
        .isInstanceOf(TestAbortedException.class)
        .hasMessageContaining("no-such-server");
  }
}
