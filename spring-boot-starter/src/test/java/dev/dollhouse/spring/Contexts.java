package dev.dollhouse.spring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.FragmentCache;
import dev.dollhouse.internal.block.EngineSettings;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.ApplicationContext;

/** Application contexts with the starter and nothing else. */
final class Contexts {
  static final AutoConfigurations STARTER = AutoConfigurations.of(DollhouseAutoConfiguration.class);

  private Contexts() {}

  /** Names a release, which saves reading the class path for each context. */
  static ApplicationContextRunner with(String... properties) {
    return new ApplicationContextRunner()
        .withConfiguration(STARTER)
        .withPropertyValues("dollhouse.release=1")
        .withPropertyValues(properties);
  }

  static EngineSettings settings(ApplicationContext context) {
    return context.getBean(FragmentCache.class).engine().settings();
  }

  static void assertRefused(ApplicationContextRunner runner, String... words) {
    runner.run(
        context ->
            assertThat(context)
                .getFailure()
                .rootCause()
                .hasMessageContainingAll(words)
                .hasMessageNotContaining("s3cret"));
  }
}
