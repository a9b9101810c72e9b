package dev.dollhouse.spring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.Codec;
import dev.dollhouse.FragmentCache;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.springframework.boot.test.context.runner.WebApplicationContextRunner;
import org.springframework.context.ApplicationEvent;

class DevToolsEditsTest {
  @Test
  void anEditedFileClearsTheCacheAndNoOtherEventDoes() {
    new WebApplicationContextRunner()
        .withConfiguration(Contexts.STARTER)
        .withPropertyValues("dollhouse.release=1")
        .run(
            context -> {
              var loads = new AtomicInteger();
              var values =
                  context
                      .getBean(FragmentCache.class)
                      .values("greetings", Codec.text(), Duration.ofHours(1))
                      .build((String key) -> "load " + loads.incrementAndGet());

              assertThat(values.get("key")).isEqualTo("load 1");
              context.publishEvent("something else");
              assertThat(values.get("key")).isEqualTo("load 1");
              context.publishEvent(new ClassPathChangedEvent(this));
              assertThat(values.get("key")).isEqualTo("load 2");
            });
  }

  /** Stands in for DevTools' event. */
  private static final class ClassPathChangedEvent extends ApplicationEvent {
    private static final long serialVersionUID = 1;

    ClassPathChangedEvent(Object source) {
      super(source);
    }
  }
}
