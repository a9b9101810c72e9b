package dev.dollhouse.internal.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import com.google.common.io.ByteArrayDataOutput;
import com.google.common.io.ByteStreams;
import com.google.common.io.Resources;
import dev.dollhouse.internal.purge.Position;
import dev.dollhouse.internal.purge.Purge;
import dev.dollhouse.internal.purge.Stamp;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EntryFormatTest {
  private static final Store.Address ADDRESS =
      new Store.Address(StoreContract.key("key"), StoreContract.key("version"));

  /** An entry with every kind of segment, input and value that the first format has. */
  private static Entry sample(int textLength) {
    Map<String, Object> arguments = new LinkedHashMap<>();
    ZonedDateTime time = ZonedDateTime.parse("2027-01-01T10:15:30.5+01:00[Europe/Paris]");
    Stream.of(
            null,
            "text",
            true,
            'c',
            (byte) 1,
            (short) 2,
            3,
            4L,
            5.5f,
            Double.NaN,
            BigInteger.TEN,
            new BigDecimal("1.50"),
            new UUID(1, 2),
            Locale.CANADA_FRENCH,
            time.toInstant(),
            time.toLocalDate(),
            time.toLocalTime(),
            time.toLocalDateTime(),
            time.toOffsetDateTime(),
            time,
            Duration.ofMillis(1500))
        .forEach(value -> arguments.put("a" + arguments.size(), value));
    var slot = new Segment.Slot("_csrf", "getToken", List.of("+", "\\/", "=", "-", "_", "."));
    List<Segment> segments =
        List.of(
            new Segment.Text("<p>椅 😀" + "x".repeat(textLength)),
            new Segment.Text("\ud800"),
            new Segment.Hole("cart:3:4", arguments, Set.of("p")),
            slot,
            new Segment.Effect(Input.variable("title"), "Chairs"),
            new Segment.Head(
                200,
                "text/html",
                null,
                List.of(new Segment.Header("Link", true, List.of(new Segment.Text("a"), slot))),
                5),
            new Segment.Bytes(new byte[] {1, 2}, new byte[] {3}, "\"e\""),
            new Segment.Bytes(new byte[0], null, ""));

    var stamp = new Stamp(new Position(-7, 3), List.of("card", "product/1"), Stamp.LONG_AGO);
    return new Entry(
        "card",
        ADDRESS.key(),
        ADDRESS.version(),
        segments,
        true,
        Map.of("parts", "digest"),
        stamp,
        new Lifetime(1, 2, Long.MAX_VALUE));
  }

  private static Entry decode(byte[] bytes) {
    return EntryFormat.decode(bytes, "card", ADDRESS, ADDRESS.key().strongHash());
  }

  private static byte[] sealed(byte[] bytes) {
    return Checksums.fillIn(bytes);
  }

  @ParameterizedTest
  @CsvSource({"entry-1.bin,10", "entry-1-deflated.bin,100000"})
  void storedEntriesStillRead(String file, int textLength) throws IOException {
    byte[] stored = Resources.toByteArray(Resources.getResource(getClass(), file));
    assertThat(decode(stored))
        .usingRecursiveComparison()
        .withEqualsForType(Double::equals, Double.class)
        .isEqualTo(sample(textLength));
    assertThat(decode(EntryFormat.encode(sample(textLength))))
        .usingRecursiveComparison()
        .withEqualsForType(Double::equals, Double.class)
        .isEqualTo(sample(textLength));
    assertThat(stored).hasSizeLessThan(2000);
  }

  @Test
  void theDeliveryOfAPageReadsBack() {
    var delivery = new Segment.Delivery("Cookie", true, false, Segment.Ending.OPEN, false, true);
    ByteArrayDataOutput out = ByteStreams.newDataOutput();

    SegmentFormat.put(out, delivery);

    assertThat(SegmentFormat.segment(ByteBuffer.wrap(out.toByteArray()))).isEqualTo(delivery);
  }

  @Test
  void storedValuesStillRead() throws IOException {
    var value =
        new Entry(
            "card",
            ADDRESS.key(),
            ADDRESS.version(),
            List.of(new Payload(new byte[] {1, -2}), new Payload(new byte[0]), new Payload(null)),
            false,
            Map.of(),
            new Stamp(new Position(-7, 3), List.of("stock", "stock/1"), Stamp.LONG_AGO),
            new Lifetime(1, 2, Long.MAX_VALUE));
    byte[] stored = Resources.toByteArray(Resources.getResource(getClass(), "entry-1-value.bin"));

    assertThat(decode(stored)).usingRecursiveComparison().isEqualTo(value);
    assertThat(decode(EntryFormat.encode(value))).usingRecursiveComparison().isEqualTo(value);
  }

  @Test
  void storedPurgesStillRead() {
    assertThat(Stream.of("000261", "01022a", "0204612f", "0300", "09", "0002", ""))
        .map(hex -> WireFormat.purgeOf(HexFormat.of().parseHex(hex)))
        .containsExactly(
            Purge.tag("a"),
            Purge.pattern("*"),
            new Purge(Purge.Kind.TYPE, "a/"),
            Purge.ALL,
            Purge.ALL,
            Purge.ALL,
            Purge.ALL);
  }

  @Test
  void anotherKeyOrFormatIsAMiss() {
    byte[] bytes = EntryFormat.encode(sample(10));
    assertThat(EntryFormat.decode(bytes, "card", ADDRESS, StoreContract.key("other").strongHash()))
        .isNull();
    bytes[4]++;
    assertThat(decode(sealed(bytes))).isNull();
  }

  @ParameterizedTest
  @ValueSource(ints = {10, 100_000})
  void damagedBytesAreAMissAndNeverAnError(int textLength) {
    byte[] whole = EntryFormat.encode(sample(textLength));
    var random = new Random(1);
    for (int round = 0; round < 5000; round++) {
      byte[] damaged =
          Arrays.copyOf(
              whole, round % 4 == 0 ? 4 + random.nextInt(whole.length + 50) : whole.length);
      for (int left = 1 + random.nextInt(4); left > 0; left--) {
        damaged[random.nextInt(damaged.length)] =
            (byte) (random.nextBoolean() ? -1 : random.nextInt());
      }
      if (!Arrays.equals(damaged, whole)) {
        assertThat(decode(damaged)).isNull();
        // With a checksum that fits, the damage reaches the parser.
        assertThatCode(() -> decode(sealed(damaged))).doesNotThrowAnyException();
      }
    }
  }

  @Test
  void aDeflateBombIsAMiss() throws IOException {
    var bomb = new ByteArrayOutputStream();
    bomb.write(EntryFormat.encode(sample(100_000)), 0, 46);
    try (var out = new DeflaterOutputStream(bomb, new Deflater(Deflater.BEST_SPEED))) {
      for (int megabyte = 0; megabyte < 100; megabyte++) {
        out.write(new byte[1 << 20]);
      }
    }
    assertThat(decode(sealed(bomb.toByteArray()))).isNull();
  }
}
