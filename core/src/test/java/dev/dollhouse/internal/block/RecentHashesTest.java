package dev.dollhouse.internal.block;

import static dev.dollhouse.internal.block.RecentHashes.BUCKET_SIZE;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RecentHashesTest {
  @Test
  void aFullBucketDropsTheHashThatWasAddedFirst() {
    RecentHashes table = RecentHashes.withoutValues(BUCKET_SIZE);
    IntStream.rangeClosed(1, BUCKET_SIZE).forEach(table::add);

    assertThat(table.add(1)).isFalse();
    assertThat(table.add(-1)).isTrue();

    assertThat(IntStream.of(-1, 1, 2, BUCKET_SIZE).filter(table::contains))
        .containsExactly(-1, 2, BUCKET_SIZE);
  }

  @Test
  void aFullBucketLeavesTheOthersAlone() {
    RecentHashes table = RecentHashes.withValues(2 * BUCKET_SIZE);
    table.put(1, 10);

    IntStream.rangeClosed(1, 100).forEach(i -> table.put(2 * i, i));

    assertThat(table.put(1, 11)).hasValue(10);
  }

  @Test
  void puttingAHashAgainReturnsItsValueAndMakesItTheNewest() {
    RecentHashes table = RecentHashes.withValues(BUCKET_SIZE);
    IntStream.rangeClosed(1, BUCKET_SIZE).forEach(hash -> table.put(hash, 100 + hash));

    assertThat(table.put(1, 7)).hasValue(101);
    assertThat(table.put(-1, 0)).isEmpty();

    assertThat(table.contains(2)).isFalse();
    assertThat(table.contains(103)).as("a value is not a hash").isFalse();
    assertThat(table.put(3, 0)).hasValue(103);
    assertThat(table.put(1, 0)).hasValue(7);
  }
}
