package dev.dollhouse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CodecTest {
  private static final long[] EXTREMES = {Long.MIN_VALUE, -1, 0, 1, 255, 256, Long.MAX_VALUE};

  private final Random random = new Random(1);

  private static <V> V copy(Codec<V> codec, V value) {
    return codec.decode(codec.encode(value));
  }

  @Test
  void idsOfAnyRangeComeBackInOrder() {
    for (int round = 0; round < 5000; round++) {
      long base = EXTREMES[random.nextInt(EXTREMES.length)];
      int shift = round % Long.SIZE;
      List<Long> ids =
          random.longs(random.nextInt(20)).map(n -> base + (n >>> shift)).boxed().toList();

      assertThat(copy(Codec.ids(), ids)).isEqualTo(ids);
    }
  }

  @Test
  void everyPairOfExtremeIdsComesBack() {
    for (long first : EXTREMES) {
      for (long second : EXTREMES) {
        assertThat(copy(Codec.ids(), List.of(first, second, first)))
            .containsExactly(first, second, first);
      }
    }
  }

  @Test
  void aHundredThousandRankedIdsTakeThreeBytesEach() {
    var ids =
        new ArrayList<>(
            LongStream.range(0, 100_000).map(n -> (1L << 50) + 100 * n).boxed().toList());
    Collections.shuffle(ids, random);

    byte[] bytes = Codec.ids().encode(ids);

    assertThat(bytes.length).isLessThan(300_020);
    assertThat(Codec.ids().decode(bytes).subList(99_980, 100_000))
        .isEqualTo(ids.subList(99_980, 100_000));
  }

  @Test
  void aListOfIdsCannotBeChangedOrReadPastItsEnds() {
    List<Long> ids = copy(Codec.ids(), List.of(7L));

    assertThatThrownBy(() -> ids.set(0, 8L)).isInstanceOf(UnsupportedOperationException.class);
    assertThatThrownBy(() -> ids.get(-1)).isInstanceOf(IndexOutOfBoundsException.class);
    assertThatThrownBy(() -> ids.get(1)).isInstanceOf(IndexOutOfBoundsException.class);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "0000000000000000",
        "000000000000000000",
        "000000000000000009",
        "00000000000000000201"
      })
  void otherBytesAreNoListOfIds(String hex) {
    byte[] bytes = HexFormat.of().parseHex(hex);

    assertThatThrownBy(() -> Codec.ids().decode(bytes)).isInstanceOf(RuntimeException.class);
  }

  @Test
  void storedIdsAndTextStillRead() {
    assertThat(Codec.ids().decode(HexFormat.of().parseHex("00000000000000050201000000")))
        .containsExactly(261L, 5L);
    assertThat(Codec.text().decode(HexFormat.of().parseHex("0261"))).isEqualTo("a");
  }

  @Test
  void anyCharsComeBackEvenHalfASurrogatePair() {
    for (int round = 0; round < 2000; round++) {
      var text = new StringBuilder();
      random
          .ints(random.nextInt(200), 0, 1 << (1 + round % 16))
          .forEach(c -> text.append((char) c));

      assertThat(copy(Codec.text(), text.toString())).isEqualTo(text.toString());
    }
  }

  @Test
  void bytesAreCopiedBothWays() {
    byte[] bytes = {1, 2};

    assertThat(Codec.bytes().encode(bytes)).isEqualTo(bytes).isNotSameAs(bytes);
    assertThat(Codec.bytes().decode(bytes)).isEqualTo(bytes).isNotSameAs(bytes);
  }
}
