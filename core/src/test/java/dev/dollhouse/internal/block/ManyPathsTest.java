package dev.dollhouse.internal.block;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.FragmentCache;
import dev.dollhouse.internal.read.Result;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** A block whose renders take more paths than fit. */
class ManyPathsTest {
  /** A quarter of the memory for entries. */
  private static final long READ_BYTES = 1 << 20;

  private final AtomicLong seconds = new AtomicLong();
  private final CacheFixture fixture =
      new CacheFixture(
          FragmentCache.builder()
              .maxMemory(4 << 20)
              .clock(() -> Instant.ofEpochSecond(seconds.get())));
  private final Block block = fixture.block("list");

  @AfterEach
  void close() {
    fixture.close();
  }

  @Test
  void twentyConditionsStayWithinTheBound() {
    flood(
        3000,
        n -> IntStream.range(0, 20).mapToObj(bit -> ((n * 0x9E377) >> bit & 1) == 1).toList());
  }

  @Test
  void listsOfEveryLengthStayWithinTheBound() {
    flood(1000, n -> Collections.nCopies(n, true));
  }

  /** Shows each list once, and one of the early ones after each that follows. */
  private void flood(int count, IntFunction<List<Boolean>> lists) {
    List<Boolean> usual = lists.apply(count / 10);
    long most = 0;
    for (int n = 0; n <= count; n++) {
      seconds.incrementAndGet();
      show(lists.apply(n));
      if (n >= count / 10) {
        int renders = fixture.renders.get();
        show(usual);
        assertThat(fixture.renders).as("renders after list %d", n).hasValue(renders);
      }
      most = Math.max(most, block.admission.reads.bytes());
    }

    assertThat(most).isBetween(READ_BYTES * 3 / 4, READ_BYTES);
  }

  private void show(List<Boolean> flags) {
    String shown =
        fixture.request(
            block,
            Map.of("flags", new ArrayList<>(flags)),
            use -> {
              Result items = use.reads.items(use.variable("flags"));
              return IntStream.range(0, flags.size())
                  .mapToObj(index -> use.show(use.reads.item(items, index)))
                  .collect(Collectors.joining(", ", "[", "]"));
            });
    assertThat(shown).isEqualTo(flags.toString());
  }
}
