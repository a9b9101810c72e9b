package dev.dollhouse.testservers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.core.LauncherConfig;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

class SkippedTestsTest {
  @Test
  void aTestWithoutItsServerIsNamedOnce() {
    List<String> lines = new ArrayList<>();
    var request = LauncherDiscoveryRequestBuilder.request().selectors(selectClass(Sample.class));

    LauncherFactory.create(
            LauncherConfig.builder().enableTestExecutionListenerAutoRegistration(false).build())
        .execute(request.build(), new SkippedTests(lines::add));

    assertThat(lines)
        .singleElement()
        .asString()
        .startsWith("Skipped Sample.needsAServer: no-such-server is not installed.");
    assertThat(ServiceLoader.load(TestExecutionListener.class))
        .hasAtLeastOneElementOfType(SkippedTests.class);
  }

  /** Maven does not run nested classes by themselves. */
  static class Sample {
    @RepeatedTest(2)
    void needsAServer() {
      Programs.find("no-such-server");
    }
  }
}
