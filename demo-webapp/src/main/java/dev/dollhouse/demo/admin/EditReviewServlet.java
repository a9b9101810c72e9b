package dev.dollhouse.demo.admin;

import static dev.dollhouse.demo.web.Parameters.text;

import dev.dollhouse.demo.catalog.Catalog;
import dev.dollhouse.demo.catalog.Database;
import dev.dollhouse.demo.catalog.Product;
import dev.dollhouse.demo.catalog.Review;
import dev.dollhouse.demo.web.Views;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Optional;

/** Edits a review, at {@code /admin/reviews/42}. */
public final class EditReviewServlet extends EditServlet<Review> {
  public EditReviewServlet(Database database, Views views) {
    super("edit-review", database, views);
  }

  @Override
  Optional<Review> find(Catalog catalog, int id) {
    return catalog.review(id);
  }

  @Override
  ReviewForm formOf(Review review) {
    return new ReviewForm(
        String.valueOf(review.getVersion()), String.valueOf(review.getStars()), review.getText());
  }

  @Override
  ReviewForm submitted(HttpServletRequest request) {
    return new ReviewForm(text(request, "version"), text(request, "stars"), text(request, "text"));
  }

  @Override
  String elementId(Review review) {
    return "review-" + review.getId();
  }

  @Override
  Product productOf(Review review) {
    return review.getProduct();
  }
}
