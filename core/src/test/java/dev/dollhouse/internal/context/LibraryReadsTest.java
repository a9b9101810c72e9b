package dev.dollhouse.internal.context;

import static org.assertj.core.api.Assertions.assertThat;

import com.example.library.Library.Platform;
import com.example.library.Library.Processor;
import dev.dollhouse.FragmentCache;
import dev.dollhouse.internal.block.LazyValue;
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

  @Test
  void dollhousesOwnThreadLocalsDoNotCount() {
    reads.addClass(LOADER, Type.getInternalName(LazyValue.class));
    reads.addClass(LOADER, Type.getInternalName(FragmentCache.class));

    assertThat(reads.owners()).isEmpty();
  }

  private Stream<String> entriesReadBy(Class<?> type) {
    reads.addLogging(LOADER, Type.getInternalName(type));
    return reads.logContexts().entries(LOADER).stream().map(entry -> entry.name);
  }
}
