package dev.dollhouse.scenarios.generated;

import dev.dollhouse.scenarios.models.Profile;
import dev.dollhouse.scenarios.reads.Browser;
import dev.dollhouse.scenarios.reads.Twins;
import dev.dollhouse.scenarios.reads.shop.Brand;
import dev.dollhouse.scenarios.reads.shop.Catalog;
import dev.dollhouse.scenarios.reads.shop.Ctx;
import dev.dollhouse.scenarios.reads.shop.Product;
import dev.dollhouse.scenarios.reads.shop.Review;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.hibernate.Hibernate;

/** The visitors, controller and changes behind {@link Vocabulary#CALLS}, on running servers. */
final class LiveShop {
  private final Twins twins;
  private final Map<String, Browser> visitors = new TreeMap<>();
  private Reviews reviews;
  private boolean open = true;
  private int serial;

  /** What the controller does about the reviews of the featured product. */
  private enum Reviews {
    NOT_LOADED,
    LOADED,
    OWN_BY_JOIN_FETCH,
    OWN_BY_FILTER,
    OWN_BY_FILTER_AND_LOADED,
    OWN_MARKED
  }

  LiveShop(Twins twins, Choices choices) {
    this.twins = twins;
    reviews = choices.among(List.of(Reviews.values()));
    twins.reset();
    visitors.put("ann", twins.signIn("ann").open("/session?theme=dark"));
    visitors.put("bob", twins.signIn("bob"));
    visitors.put("bob abroad", twins.signIn("bob").header("X-Region", "us"));
    visitors.put("guest", twins.guest().open("/session"));
  }

  List<String> visitors() {
    return List.copyOf(visitors.keySet());
  }

  Browser browser(String visitor) {
    return visitors.get(visitor);
  }

  /** The controller. Ann's {@code chosen} product is the featured one, and the others' is not. */
  Map<String, Object> model(Catalog catalog) {
    String user = Ctx.user();
    var model = new HashMap<String, Object>();
    model.put("featured", featured(catalog));
    model.put("products", catalog.products());
    model.put("chosen", catalog.product(user.equals("ann") ? 1 : 2));
    model.put("me", catalog.me());
    model.put("nick", user.equals("guest") ? null : user);
    model.put("profile", new Profile(user, "basic"));
    model.put("title", "Shop");
    model.put("open", open);
    return model;
  }

  /** Makes one change, with no purge by hand, and describes it. */
  String change(Choices choices) {
    long id = 1L + choices.below(3);
    String word = "New" + ++serial;
    switch (choices.below(9)) {
      case 0 -> {
        twins.edit(session -> session.find(Product.class, id).setName(word));
        return "new name of product " + id;
      }
      case 1 -> {
        twins.edit(session -> session.find(Product.class, id).setPrice(12 + serial));
        return "new price of product " + id;
      }
      case 2 -> {
        twins.edit(session -> session.find(Review.class, id).setText(word));
        return "new text of review " + id;
      }
      case 3 -> {
        twins.edit(session -> session.find(Brand.class, 1L).setName(word));
        return "new name of the brand";
      }
      case 4 -> {
        twins.setBanner(word);
        return "new banner";
      }
      case 5 -> {
        String visitor = choices.among(visitors());
        browser(visitor).open("/cart/add");
        return "new item in the cart of " + visitor;
      }
      case 6 -> {
        open = !open;
        return "open " + open;
      }
      case 7 -> {
        twins.advance(Duration.ofMinutes(6));
        return "six minutes";
      }
      default -> {
        reviews = choices.among(List.of(Reviews.values()));
        return toString();
      }
    }
  }

  @Override
  public String toString() {
    return "reviews " + reviews;
  }

  private Product featured(Catalog catalog) {
    if (reviews == Reviews.OWN_BY_FILTER || reviews == Reviews.OWN_BY_FILTER_AND_LOADED) {
      catalog.showOnlyOwnReviews();
    }
    return switch (reviews) {
      case NOT_LOADED, OWN_BY_FILTER -> catalog.product(1);
      case OWN_BY_JOIN_FETCH -> catalog.withOwnReviews(1);
      case OWN_MARKED -> catalog.withMarkedReviews(1);
      case LOADED, OWN_BY_FILTER_AND_LOADED -> {
        Product product = catalog.product(1);
        Hibernate.initialize(product.getReviews());
        yield product;
      }
    };
  }
}
