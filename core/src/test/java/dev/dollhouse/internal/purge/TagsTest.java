package dev.dollhouse.internal.purge;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TagsTest {
  private final Random random = new Random(1);

  @Test
  void aPatternMatchesWhatItsRegularExpressionDoes() {
    for (int i = 0; i < 20_000; i++) {
      String glob = textOf("a", "b", "🪑", "*", "?");
      String tag = textOf("a", "b", "🪑", "*");
      assertThat(Tags.matches(glob, tag))
          .as("%s against %s", glob, tag)
          .isEqualTo(tag.matches(glob.replace('?', '.').replace("*", ".*")));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"*a", "*?", "*", "a", "?", "a*?"})
  void aHostilePatternTakesABoundedNumberOfSteps(String piece) {
    String tag = "a".repeat(Tags.MAX_LENGTH);
    for (int length : new int[] {100, Tags.MAX_LENGTH / 2, Tags.MAX_LENGTH - 2}) {
      var glob = new Rationed('*' + piece.repeat(length / piece.length()) + 'b', 2_000_000);
      assertThat(Tags.matches(glob, tag)).isFalse();
    }
  }

  private String textOf(String... pieces) {
    return random
        .ints(random.nextInt(7), 0, pieces.length)
        .mapToObj(i -> pieces[i])
        .collect(Collectors.joining());
  }

  /** Text that fails the test once it has been read too often. */
  private static final class Rationed implements CharSequence {
    private final String text;
    private int reads;

    Rationed(String text, int reads) {
      this.text = text;
      this.reads = reads;
    }

    @Override
    public char charAt(int index) {
      if (--reads < 0) {
        throw new AssertionError("Too many steps for " + text);
      }
      return text.charAt(index);
    }

    @Override
    public int length() {
      return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      throw new UnsupportedOperationException();
    }

    @Override
    public String toString() {
      throw new UnsupportedOperationException();
    }
  }
}
