package dev.dollhouse.scenarios.findings;

import dev.dollhouse.scenarios.models.Customer;
import dev.dollhouse.scenarios.models.Product;
import dev.dollhouse.scenarios.models.Review;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** A shop's data, in the shapes that applications give it. */
public final class Shelves {
  private Shelves() {}

  /** Data that is no model. */
  public record Item(long id, String name) {
    public String getName() {
      return name;
    }
  }

  /** A bean whose getter fetches from elsewhere. */
  public static final class Service {
    private final Supplier<String> source;

    Service(Supplier<String> source) {
      this.source = source;
    }

    public String getText() {
      return source.get();
    }
  }

  static Product product(int id) {
    return new Product(id, 1, "Tea " + id, new Review(id, 1, "Good " + id));
  }

  static Object shaped(String shape, int id) {
    return switch (shape) {
      case "model" -> product(id);
      case "entity" -> new Customer((long) id, "Tea " + id, "free");
      case "record" -> new Item(id, "Tea " + id);
      default -> throw new IllegalArgumentException(shape);
    };
  }

  /** Returns the items of a page, counted from one, with five on each. */
  static <T> List<T> page(int page, IntFunction<T> item) {
    return IntStream.rangeClosed(5 * page - 4, 5 * page).mapToObj(item).toList();
  }
}
