package dev.dollhouse.internal.store;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.ByteArrayDataOutput;
import com.google.common.io.ByteStreams;
import com.google.common.primitives.ImmutableIntArray;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A page with tokens, plain and compressed. Texts have one char for each byte. */
class SlotPlacesTest {
  private static final String BASE64 =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
  private static final List<String> WORDS =
      List.of("<p>", "</p>\n", " value=\"", "\">", "oak ", "chair ", "Grüße ", "世界", "1", "27");

  /** Takes texts, and numbers for slots. */
  private record Page(List<Object> pieces) {
    SlotPlaces places(int gzipRoom) {
      var offsets = ImmutableIntArray.builder();
      var slots = ImmutableIntArray.builder();
      int offset = 0;
      for (Object piece : pieces) {
        if (piece instanceof Integer slot) {
          offsets.add(offset);
          slots.add(slot);
        } else {
          offset += piece.toString().length();
        }
      }
      return new SlotPlaces(offsets.build().trimmed(), slots.build().trimmed(), gzipRoom);
    }

    SlotPlaces places() {
      return places(1 << 20);
    }

    byte[] text() {
      return with(List.of("", "", "", ""));
    }

    byte[] with(List<String> tokens) {
      return pieces.stream()
          .map(piece -> piece instanceof Integer slot ? tokens.get(slot) : piece.toString())
          .collect(joining())
          .getBytes(ISO_8859_1);
    }

    /** Checks both forms, and returns the size of the compressed one. */
    int check(SlotPlaces places, List<String> tokens) throws IOException {
      FilledBody body = places.fill(text(), tokens::get);
      byte[] gzip = places.gzip(body);
      assertThat(body.plain()).isEqualTo(with(tokens));
      assertThat(gunzip(gzip)).isEqualTo(with(tokens));
      return gzip.length;
    }
  }

  /** Also checks the length and the checksum. */
  private static byte[] gunzip(byte[] gzip) throws IOException {
    try (var in = new GZIPInputStream(new ByteArrayInputStream(gzip))) {
      return in.readAllBytes();
    }
  }

  private static int gzipSize(byte[] plain) throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (var out = new GZIPOutputStream(bytes)) {
      out.write(plain);
    }
    return bytes.size();
  }

  private static String token(Random random, int length) {
    return random.ints(length, 0, 64).mapToObj(i -> BASE64.substring(i, i + 1)).collect(joining());
  }

  private static String words(Random random, int count, Charset charset) {
    String text = random.ints(count, 0, WORDS.size()).mapToObj(WORDS::get).collect(joining());
    return new String(text.getBytes(charset), ISO_8859_1);
  }

  private static String anyText(Random random, Charset charset, boolean binary) {
    int kind = random.nextInt(100);
    if (binary && kind < 20) {
      byte[] noise = new byte[random.nextInt(3000)];
      random.nextBytes(noise);
      return new String(noise, ISO_8859_1);
    }
    return kind < 30
        ? "x".repeat(random.nextInt(2) * random.nextInt(300))
        : kind < 97
            ? words(random, random.nextInt(40), charset)
            : words(random, 50, charset)
                .repeat(200)
                .substring(0, 10_000)
                .repeat(4)
                .substring(0, 32_300 + random.nextInt(600));
  }

  /** Returns cards that each have a form, or only the first of which has. */
  private static Page catalog(Random random, int cards, boolean formInEach) {
    List<Object> pieces = new ArrayList<>();
    for (int card = 0; card < cards; card++) {
      pieces.add("<article id=\"p" + card + "\">" + words(random, 60, UTF_8));
      if (formInEach || card == 0) {
        pieces.addAll(List.of("<form><input type=\"hidden\" name=\"", 0, "\" value=\"", 1, "\">"));
      }
      pieces.add("</article>\n");
    }
    return new Page(pieces);
  }

  @Test
  void anyPageInflatesToItsPlainForm() throws IOException {
    List<Charset> charsets = List.of(UTF_8, ISO_8859_1, Charset.forName("Shift_JIS"));
    for (int seed = 0; seed < 300; seed++) {
      var random = new Random(seed);
      List<Object> pieces = new ArrayList<>();
      int slots = 0;
      for (int left = random.nextInt(120); left > 0; left--) {
        if (random.nextBoolean()) {
          pieces.add(anyText(random, charsets.get(seed % 3), seed % 5 == 0));
        } else {
          int slot = random.nextInt(Math.min(slots + 1, 4));
          slots = Math.max(slots, slot + 1);
          pieces.add(slot);
        }
      }
      var page = new Page(pieces);
      SlotPlaces places = page.places();
      for (int longest : List.of(6, 100, 600)) {
        List<Integer> lengths = random.ints(4, 0, longest).boxed().toList();
        int size = page.check(places, lengths.stream().map(n -> token(random, n)).toList());

        // These repeat the page's text and each other, which must not make the reply smaller.
        List<String> guessed = lengths.stream().map("x"::repeat).toList();
        assertThat(page.check(places, guessed)).as("seed %d", seed).isEqualTo(size);
        assertThat(page.check(page.places(), guessed)).as("seed %d", seed).isEqualTo(size);
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"10,false", "10,true", "100,false", "100,true", "1000,true"})
  void isAtMostATenthLargerThanPlainGzip(int cards, boolean formInEach) throws IOException {
    for (int seed = 0; seed < 20; seed++) {
      var random = new Random(seed);
      Page page = catalog(random, cards, formInEach);
      List<String> tokens = List.of("_csrf", token(random, 96));

      assertThat(page.check(page.places(), tokens))
          .as("seed %d", seed)
          .isLessThanOrEqualTo(gzipSize(page.with(tokens)) * 11 / 10);
    }
  }

  @Test
  void theLongestTokensFillAStoredBlockEach() throws IOException {
    var page = new Page(List.of(0, 1, "-", 0));
    var random = new Random(1);
    SlotPlaces places = page.places();

    page.check(places, List.of(token(random, 65_535), token(random, 40_000)));
    assertThat(places.gzip(places.fill(page.text(), slot -> "a".repeat(65_536)))).isNull();
  }

  @Test
  void aTokenThatIsNewOnEachCallDiffersAtEachPlace() throws IOException {
    var page = new Page(List.of(0, " ", 0, " ", 0));
    SlotPlaces places = page.places();
    var calls = new AtomicInteger();
    page.check(places, List.of("token-0"));

    FilledBody body = places.fill(page.text(), slot -> "token-" + calls.incrementAndGet());

    assertThat(new String(body.plain(), UTF_8).split(" ")).hasSize(3).doesNotHaveDuplicates();
    assertThat(gunzip(places.gzip(body))).isEqualTo(body.plain());
  }

  @Test
  void compressedFormsStayWithinTheEntrysWeight() throws IOException {
    var random = new Random(1);
    Page page = catalog(random, 10, true);
    SlotPlaces places = page.places(4000);
    int weight = places.weight();

    for (int length : IntStream.concat(IntStream.range(1, 40), IntStream.of(5000)).toArray()) {
      page.check(places, List.of("_csrf", token(random, length)));
      int taken = places.gzipWeight();
      page.check(places, List.of("_csrf", token(random, length)));

      assertThat(places.gzipWeight()).isEqualTo(taken).isBetween(1, 4000);
    }
    assertThat(places.weight()).isEqualTo(weight).isGreaterThan(4000);
  }

  @Test
  void readsBackFromASharedStore() {
    for (SlotPlaces places :
        Stream.of(catalog(new Random(1), 10, true), new Page(List.of("a")))
            .map(Page::places)
            .toList()) {
      ByteArrayDataOutput out = ByteStreams.newDataOutput();

      SegmentFormat.put(out, places);

      assertThat(SegmentFormat.segment(ByteBuffer.wrap(out.toByteArray())))
          .usingRecursiveComparison()
          .isEqualTo(places);
    }
  }
}
