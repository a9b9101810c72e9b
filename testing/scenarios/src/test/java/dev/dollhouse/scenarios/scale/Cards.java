package dev.dollhouse.scenarios.scale;

import dev.dollhouse.scenarios.models.Comment;
import java.math.BigInteger;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Makes the cards of a page, which each lead a template along a path of their own. */
final class Cards {
  private static final BigInteger SHUFFLE = new BigInteger(256, new Random(1)).setBit(0);

  private Cards() {}

  /**
   * Returns cards for {@link Markup#branches}. The flags look random, but no two cards of any pages
   * have the same first 20.
   */
  static List<List<Boolean>> ofFlags(int page, int cards, int conditions) {
    return IntStream.range(page * cards, (page + 1) * cards)
        // Multiplying by an odd number shuffles the numbers below any power of two.
        .mapToObj(card -> BigInteger.valueOf(card + 1).multiply(SHUFFLE))
        .map(bits -> IntStream.range(0, conditions).mapToObj(bits::testBit).toList())
        .toList();
  }

  /** Returns cards for {@link Markup#comments}, one of each length. */
  static List<List<Comment>> ofComments(String text, IntStream lengths) {
    return lengths
        .mapToObj(
            length -> IntStream.range(0, length).mapToObj(n -> new Comment(text + n)).toList())
        .toList();
  }
}
