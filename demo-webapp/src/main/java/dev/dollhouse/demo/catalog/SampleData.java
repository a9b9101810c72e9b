package dev.dollhouse.demo.catalog;

import static dev.dollhouse.demo.catalog.Category.BATHROOM;
import static dev.dollhouse.demo.catalog.Category.BEDROOM;
import static dev.dollhouse.demo.catalog.Category.GARDEN;
import static dev.dollhouse.demo.catalog.Category.KITCHEN;
import static dev.dollhouse.demo.catalog.Category.LIGHTING;
import static dev.dollhouse.demo.catalog.Category.LOUNGE;

import jakarta.persistence.EntityManager;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;

/** Invents 504 products, each with two or three reviews, from a fixed seed. */
final class SampleData {
  private record Kind(Category category, String name, String detail) {}

  private record Opinion(int stars, String text) {}

  private static final List<Kind> KINDS =
      List.of(
          new Kind(BEDROOM, "Bed", "a stitched quilt and a plump pillow"),
          new Kind(BEDROOM, "Wardrobe", "hinged doors and a brass rail"),
          new Kind(BEDROOM, "Dresser", "three dovetailed drawers"),
          new Kind(BATHROOM, "Bathtub", "a rolled top and claw feet"),
          new Kind(BATHROOM, "Mirror", "real bevelled glass"),
          new Kind(BATHROOM, "Washstand", "a glazed basin and a swan-neck tap"),
          new Kind(LIGHTING, "Lamp", "a pleated silk shade"),
          new Kind(LIGHTING, "Pendant", "an enamel shade and a warm bulb"),
          new Kind(LIGHTING, "Candelabra", "three candles that never burn down"),
          new Kind(LOUNGE, "Sofa", "deep velvet cushions"),
          new Kind(LOUNGE, "Armchair", "a high buttoned back"),
          new Kind(LOUNGE, "Bookcase", "two shelves of very short stories"),
          new Kind(KITCHEN, "Stove", "an oven just right for one pea"),
          new Kind(KITCHEN, "Teapot", "room for nearly three drops"),
          new Kind(KITCHEN, "Table", "turned legs and a bowl of fruit"),
          new Kind(GARDEN, "Planter", "leaves cut one by one"),
          new Kind(GARDEN, "Bench", "weathered oak slats"),
          new Kind(GARDEN, "Birdhouse", "a perch for the smallest wren"));
  private static final List<String> STYLES =
      List.of("Georgian", "Victorian", "Art Deco", "Shaker", "Nordic", "Regency", "Cottage");
  private static final List<String> COLOURS =
      List.of("Rose", "Sage", "Ochre", "Indigo", "Teal", "Plum", "Coral");
  private static final int COLOURS_PER_STYLE = 4;
  private static final List<String> AUTHORS =
      List.of(
          "Amara", "Bruno", "Chen", "Dalia", "Emeka", "Freya", "Goran", "Hana", "Ines", "Jonas",
          "Kiran", "Lucia", "Mateo", "Noor", "Oskar", "Priya");
  private static final List<Opinion> OPINIONS =
      List.of(
          new Opinion(5, "Nicer than the one in my real house."),
          new Opinion(5, "The detail holds up under a magnifying glass."),
          new Opinion(5, "The dolls have not stopped talking about it."),
          new Opinion(5, "Arrived in a matchbox, beautifully wrapped."),
          new Opinion(5, "Bought one, came back for three more."),
          new Opinion(4, "Lovely colour, a shade darker than pictured."),
          new Opinion(4, "Survived a toddler and a short flight."),
          new Opinion(4, "Ties the whole room together."),
          new Opinion(4, "Sturdy, and easy to carry upstairs."),
          new Opinion(3, "Charming, but the cat has claimed it."),
          new Opinion(3, "Pretty, though it wobbles on carpet."),
          new Opinion(2, "Much smaller than I expected."));

  private final Random random = new Random(12);

  private SampleData() {}

  static void insert(EntityManager entities) {
    SampleData data = new SampleData();
    for (Product product : data.products()) {
      entities.persist(product);
      data.reviews(product).forEach(entities::persist);
    }
  }

  private List<Product> products() {
    List<Product> products = new ArrayList<>();
    for (int round = 0; round < STYLES.size() * COLOURS_PER_STYLE; round++) {
      for (int kind = 0; kind < KINDS.size(); kind++) {
        // These strides make neighbours look different, and never give one name twice.
        String style = STYLES.get((round + 3 * kind) % STYLES.size());
        String colour = COLOURS.get((3 * round + round / STYLES.size() + kind) % COLOURS.size());
        products.add(product(KINDS.get(kind), style, colour));
      }
    }
    return products;
  }

  private Product product(Kind kind, String style, String colour) {
    Picture picture =
        new Picture(kind.name().toLowerCase(Locale.ROOT), colour.toLowerCase(Locale.ROOT));
    return new Product(
        kind.category(),
        "%s %s in %s".formatted(style, kind.name(), colour),
        "A 1:12 scale %s in the %s style, with %s. Finished in %s and ready to move in."
            .formatted(picture.shape(), style, kind.detail(), picture.colour()),
        BigDecimal.valueOf(random.nextInt(12, 120) * 50L, 2),
        picture,
        random.nextInt(2000));
  }

  private List<Review> reviews(Product product) {
    int count = random.nextInt(2, 4);
    List<String> authors = pick(AUTHORS, count);
    List<Review> reviews = new ArrayList<>();
    for (Opinion opinion : pick(OPINIONS, count)) {
      reviews.add(
          new Review(product, authors.get(reviews.size()), opinion.stars(), opinion.text()));
    }
    return reviews;
  }

  private <T> List<T> pick(List<T> choices, int count) {
    List<T> shuffled = new ArrayList<>(choices);
    Collections.shuffle(shuffled, random);
    return shuffled.subList(0, count);
  }
}
