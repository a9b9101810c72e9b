package dev.dollhouse.demo.admin;

import dev.dollhouse.demo.catalog.Review;
import java.util.HashMap;
import java.util.Map;

/** The fields of a review that an admin may change. */
public record ReviewForm(String version, String stars, String text) implements Form<Review> {

  @Override
  public boolean isCurrent(Review review) {
    return version.equals(String.valueOf(review.getVersion()));
  }

  @Override
  public boolean matches(Review review) {
    return Integer.parseInt(stars) == review.getStars() && text.equals(review.getText());
  }

  @Override
  public Map<String, String> errors() {
    Map<String, String> errors = new HashMap<>();
    if (!stars.matches("[1-5]")) {
      errors.put("stars", "Choose from 1 to 5 stars.");
    }
    if (!Form.fits(text, 200)) {
      errors.put("text", "Enter a review of 1 to 200 characters.");
    }
    return errors;
  }

  @Override
  public void applyTo(Review review) {
    review.edit(Integer.parseInt(stars), text);
  }
}
