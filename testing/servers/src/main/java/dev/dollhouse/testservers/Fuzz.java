package dev.dollhouse.testservers;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Damages good samples of a parser's input, the same way on every run. */
public final class Fuzz {
  private static final int HUGE = 30_000;
  private static final String ODD_CHARACTERS =
      " \t\r\n\0\u00a0\u180e\u2028\u3000\ufeff\ud83d,;:=+-*?/\\.%@&#$\"'{}[]()09aZßİ家٣";
  private static final List<String> ODD_WORDS =
      List.of("%s", "%zz", "%ff", "${", "$1", "2147483648", "99999999999999999999", "1e9", "🪑");

  private Fuzz() {}

  /** Returns samples with up to four edits each. */
  public static List<String> damaged(int count, String... samples) {
    var random = new Random(1);
    List<String> texts = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      var text = new StringBuilder(samples[i % samples.length]);
      for (int edits = random.nextInt(5); edits > 0; edits--) {
        int start = random.nextInt(text.length() + 1);
        int length = random.nextInt(8) == 0 ? text.length() : random.nextInt(3);
        text.replace(random.nextInt(8) == 0 ? 0 : start, start + length, piece(random, samples));
      }
      texts.add(text.toString());
    }
    return texts;
  }

  /** Returns damaged samples, and samples in which a few characters repeat thousands of times. */
  public static Stream<String> texts(String... samples) {
    return Stream.concat(
        damaged(2000, samples).stream(), Stream.of(samples).flatMap(Fuzz::swollen));
  }

  /**
   * Asserts that the parser accepts some of the {@link #texts}, and refuses the rest with a plain
   * {@link IllegalArgumentException} whose message holds the given words.
   */
  public static void acceptsOrRefuses(Consumer<String> parser, String words, String... samples) {
    long accepted = texts(samples).filter(text -> accepts(parser, words, text)).count();
    assertTrue(accepted > 0, "Nothing was accepted.");
  }

  private static boolean accepts(Consumer<String> parser, String words, String text) {
    try {
      parser.accept(text);
      return true;
    } catch (RuntimeException | StackOverflowError e) {
      if (e.getClass() == IllegalArgumentException.class
          && String.valueOf(e.getMessage()).contains(words)) {
        return false;
      }
      throw new AssertionError(
          "No clear refusal of %d characters: %.200s".formatted(text.length(), text), e);
    }
  }

  private static String piece(Random random, String[] samples) {
    String sample = samples[random.nextInt(samples.length)];
    return switch (random.nextInt(6)) {
      case 0 -> "";
      case 1 -> sample.substring(random.nextInt(sample.length()));
      case 2 -> ODD_WORDS.get(random.nextInt(ODD_WORDS.size()));
      default -> String.valueOf(ODD_CHARACTERS.charAt(random.nextInt(ODD_CHARACTERS.length())));
    };
  }

  private static Stream<String> swollen(String sample) {
    Stream.Builder<String> texts = Stream.builder();
    for (int start = 0; start < sample.length(); start++) {
      for (int end = start + 1; end <= Math.min(start + 3, sample.length()); end++) {
        String run = sample.substring(start, end).repeat(HUGE / (end - start));
        texts.add(sample.substring(0, start) + run + sample.substring(end));
      }
    }
    return texts.build();
  }
}
