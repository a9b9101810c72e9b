package dev.dollhouse.internal.context;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.objectweb.asm.Type;
import org.slf4j.MDC;

/** No class is the application's here, so each of these counts as a library's. */
class LibraryReadsTest {
  private static final ClassLoader LOADER = LibraryReadsTest.class.getClassLoader();

  private final LibraryReads reads = new LibraryReads(name -> false);

  interface Provider {
    String answer();
  }

  static final class Platform {
    static Provider provider = () -> "";

    static String currentUser() {
      return provider.answer();
    }

    static String currentDate() {
      return provider.answer();
    }

    static String version() {
      return provider.answer();
    }
  }

  static final class Lookup {
    String entry(String name) {
      return MDC.get(name) + MDC.get("plan") + MDC.get("traceId");
    }
  }

  static final class Propagation {
    Runnable carry() {
      Map<String, String> copy = MDC.getCopyOfContextMap();
      return () -> MDC.setContextMap(copy);
    }
  }

  static final class Processor {
    static final ThreadLocal<String> PLAN = new ThreadLocal<>();

    void process(StringBuilder page) {
      page.append(PLAN.get());
    }
  }

  @ParameterizedTest
  @CsvSource({"currentUser, true", "currentDate, false", "version, false"})
  void aQuestionAboutTheVisitorThatEndsAtAnInterfaceNeedsTheUser(String method, boolean needsUser) {
    reads.add(
        LOADER,
        new Reference(Type.getInternalName(Platform.class), method, "()Ljava/lang/String;"));

    assertThat(reads.asksForUser()).isEqualTo(needsUser);
  }

  @Test
  void aComputedNameCountsEveryEntryAndATraceIdNever() {
    assertThat(entriesReadBy(Lookup.class))
        .containsExactlyInAnyOrder("org.slf4j.MDC.*", "org.slf4j.MDC.plan");
  }

  @Test
  void carryingTheContextToAnotherThreadReadsNothing() {
    assertThat(entriesReadBy(Propagation.class)).isEmpty();
  }

  @Test
  void aThreadLocalThatIsFoundLateChangesTheKeyEvenWhileItIsNotSet() {
    var locals = new ThreadLocals(List.of());
    assertThat(locals.read(null, false)).isEmpty();

    locals.addCode(Processor.class);
    assertThat(locals.read(null, false)).hasSize(1);
    Processor.PLAN.set("gold");
    try {
      assertThat(locals.read(null, false).values()).containsExactly("gold");
    } finally {
      Processor.PLAN.remove();
    }
  }

  private Stream<String> entriesReadBy(Class<?> type) {
    reads.addLogging(LOADER, Type.getInternalName(type));
    return reads.logContexts().entries(LOADER).stream().map(entry -> entry.name);
  }
}
