package dev.dollhouse.internal.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.internal.purge.Purge;
import dev.dollhouse.internal.purge.ScheduleEntry;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScheduleEntryFormatTest {
  /** Version 1 as stores hold it, with a gap for the state. Never change these bytes. */
  private static final String STORED =
      "01"
          + "0000000000000001"
          + "0000000000000002"
          + "000001ba60d33800"
          + "%s"
          + "02"
          + "03000261"
          + "040204612f";

  private static byte[] stored(String state) {
    return HexFormat.of().parseHex(STORED.formatted(state));
  }

  @ParameterizedTest
  @CsvSource({"00,SET", "01,FIRED", "02,CANCELLED"})
  void storedScheduledPurgesStillRead(String hex, ScheduleEntry.State state) {
    var plan =
        new ScheduleEntry(
            new UUID(1, 2),
            1_900_000_000_000L,
            state,
            List.of(Purge.tag("a"), new Purge(Purge.Kind.TYPE, "a/")));

    assertThat(ScheduleEntryFormat.decode(Stream.of(stored(hex)))).containsExactly(plan);
    assertThat(ScheduleEntryFormat.encode(plan)).isEqualTo(stored(hex));
  }

  @Test
  void whatCannotBeReadIsLeftOut() {
    byte[] whole = stored("00");
    byte[] later = stored("00");
    later[0]++;

    assertThat(
            ScheduleEntryFormat.decode(
                IntStream.range(0, whole.length).mapToObj(n -> Arrays.copyOf(whole, n))))
        .isEmpty();
    assertThat(ScheduleEntryFormat.decode(Stream.of(later, stored("03"), stored("01"))))
        .extracting(ScheduleEntry::state)
        .containsExactly(ScheduleEntry.State.FIRED);
  }
}
