package dev.dollhouse.benchmarks.catalog;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;

/**
 * Describes the products on a page, each with three reviews.
 *
 * @param cardSize about how many characters a rendered card has; the description fills it up
 */
public record Catalog(int cards, int cardSize, Alphabet alphabet, ModelKind model, Style style) {
  private static final int REVIEWS = 3;
  private static final int CARD_WITHOUT_DESCRIPTION = 450;
  private static final int SPECIFICATION_LENGTH = 4000;

  /** Creates a catalogue of bare cards. */
  public Catalog(int cards, int cardSize, Alphabet alphabet, ModelKind model) {
    this(cards, cardSize, alphabet, model, Style.BARE);
  }

  /**
   * Returns new objects for the products of a page, counted from 0. No two pages share a product.
   */
  public List<Product> page(int number) {
    List<Product> products = new ArrayList<>(cards);
    for (int i = 1; i <= cards; i++) {
      products.add(model.from(product((long) number * cards + i)));
    }
    return products;
  }

  /** Returns the next version of every product. */
  public static List<Product> edited(List<Product> products) {
    List<Product> edited = new ArrayList<>(products.size());
    for (Product product : products) {
      edited.add(product.edited());
    }
    return edited;
  }

  private ProductRecord product(long id) {
    List<ProductRecord.Review> reviews = new ArrayList<>(REVIEWS);
    for (int i = 0; i < REVIEWS; i++) {
      long reviewId = id * REVIEWS + i;
      reviews.add(
          new ProductRecord.Review(
              reviewId, alphabet.author + " " + reviewId, copy(alphabet.review)));
    }
    int sentences = Math.max(1, (cardSize - CARD_WITHOUT_DESCRIPTION) / alphabet.sentence.length());
    return new ProductRecord(
        id,
        1,
        alphabet.product + " " + id,
        copy(alphabet.brand),
        "room-" + id % 7,
        alphabet.sentence.repeat(sentences) + id,
        BigDecimal.valueOf(1999 + id * 37, 2),
        (int) (id % 9) + 1,
        "SKU-" + id,
        style != Style.BARE
            ? alphabet.sentence.repeat(SPECIFICATION_LENGTH / alphabet.sentence.length()) + id
            : "",
        List.copyOf(reviews));
  }

  /** A database driver gives each row its own strings, whose hashes are not yet known. */
  private static String copy(String text) {
    return String.valueOf(text.toCharArray());
  }
}
