package dev.dollhouse.demo.catalog;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** The shop's departments: one for each room of the house. */
public enum Category {
  BEDROOM("Bedroom", "bed", "Beds that are always made and drawers that really open."),
  BATHROOM("Bathroom", "bathtub", "Everything for a long soak, except the plumbing."),
  LIGHTING("Lighting", "lamp", "A warm glow for very short evenings."),
  LOUNGE("Lounge", "sofa", "Somewhere to put your tiny feet up."),
  KITCHEN("Kitchen", "stove", "The heart of the home, at one twelfth of the size."),
  GARDEN("Garden", "planter", "In bloom all year, with no weeding.");

  private final String title;
  private final String shape;
  private final String tagline;

  Category(String title, String shape, String tagline) {
    this.title = title;
    this.shape = shape;
    this.tagline = tagline;
  }

  public static Optional<Category> bySlug(String slug) {
    return Arrays.stream(values()).filter(each -> each.getSlug().equals(slug)).findFirst();
  }

  /** The category's name in URLs. */
  public String getSlug() {
    return name().toLowerCase(Locale.ROOT);
  }

  public String getTitle() {
    return title;
  }

  /** The symbol in {@code art.svg} that stands for the category. */
  public String getShape() {
    return shape;
  }

  public String getTagline() {
    return tagline;
  }
}
