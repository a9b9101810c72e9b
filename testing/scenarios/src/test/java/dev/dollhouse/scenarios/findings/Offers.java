package dev.dollhouse.scenarios.findings;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Version;

/** A product with a price, in the shapes that applications give it. */
public final class Offers {
  private Offers() {}

  static Object of(String shape, int id, int price) {
    String name = "Tea " + id;
    return switch (shape) {
      case "entity" -> new Plain(id, name, price);
      case "versioned entity" -> new Versioned(id, name, price);
      case "bean" -> new Bean(id, name, price);
      case "record" -> new Row(id, name, price);
      case "record without id" -> new Line(name, price);
      default -> throw new IllegalArgumentException(shape);
    };
  }

  /** An entity with no version. */
  @Entity
  public static class Plain {
    @Id private long id;
    private String name;
    private int price;

    Plain(long id, String name, int price) {
      this.id = id;
      this.name = name;
      this.price = price;
    }

    public long getId() {
      return id;
    }

    public String getName() {
      return name;
    }

    public int getPrice() {
      return price;
    }
  }

  /** An entity whose version follows its price. */
  @Entity
  public static class Versioned {
    @Id private long id;
    @Version private int version;
    private String name;
    private int price;

    Versioned(long id, String name, int price) {
      this.id = id;
      this.version = 100 + price;
      this.name = name;
      this.price = price;
    }

    public long getId() {
      return id;
    }

    public String getName() {
      return name;
    }

    public int getPrice() {
      return price;
    }
  }

  /** A plain bean. */
  public static class Bean {
    private long id;
    private String name;
    private int price;

    Bean(long id, String name, int price) {
      this.id = id;
      this.name = name;
      this.price = price;
    }

    public long getId() {
      return id;
    }

    public String getName() {
      return name;
    }

    public int getPrice() {
      return price;
    }
  }

  /** A record with an id. */
  public record Row(long id, String name, int price) {
    public String getName() {
      return name;
    }

    public int getPrice() {
      return price;
    }
  }

  /** A record with none. */
  public record Line(String name, int price) {
    public String getName() {
      return name;
    }

    public int getPrice() {
      return price;
    }
  }
}
