package dev.dollhouse.testservers;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.TestSource;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;

/** Names each test that is skipped for want of a server, since Maven only counts skips. */
public final class SkippedTests implements TestExecutionListener {
  private final Set<String> printed = ConcurrentHashMap.newKeySet();
  private final Consumer<String> out;

  /** JUnit finds this class as a service. */
  public SkippedTests() {
    // The build sends System.out and System.err to files, but shows the process's own stream.
    this(new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8)::println);
  }

  SkippedTests(Consumer<String> out) {
    this.out = out;
  }

  @Override
  public void executionFinished(TestIdentifier test, TestExecutionResult result) {
    if (result.getStatus() == TestExecutionResult.Status.ABORTED) {
      String reason = result.getThrowable().map(Throwable::getMessage).orElse("");
      String line = "Skipped " + nameOf(test) + ": " + reason;
      // A parameterized test is skipped once for each case.
      if (printed.add(line)) {
        out.accept(line);
      }
    }
  }

  private static String nameOf(TestIdentifier test) {
    TestSource source = test.getSource().orElse(null);
    return source instanceof MethodSource method
        ? method.getJavaClass().getSimpleName() + "." + method.getMethodName()
        : test.getDisplayName();
  }
}
