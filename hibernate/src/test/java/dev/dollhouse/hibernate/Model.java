package dev.dollhouse.hibernate;

import dev.dollhouse.CacheKeyed;
import jakarta.persistence.CascadeType;
import jakarta.persistence.ElementCollection;
import jakarta.persistence.Embeddable;
import jakarta.persistence.Embedded;
import jakarta.persistence.EmbeddedId;
import jakarta.persistence.Entity;
import jakarta.persistence.FetchType;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.IdClass;
import jakarta.persistence.Inheritance;
import jakarta.persistence.InheritanceType;
import jakarta.persistence.JoinColumn;
import jakarta.persistence.ManyToMany;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.MappedSuperclass;
import jakarta.persistence.OneToMany;
import jakarta.persistence.OneToOne;
import jakarta.persistence.Table;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.hibernate.annotations.BatchSize;
import org.hibernate.annotations.SQLRestriction;

/** A shop with every kind of association. */
final class Model {
  static final Class<?>[] TYPES =
      Arrays.stream(Model.class.getDeclaredClasses())
          .filter(type -> type.isAnnotationPresent(Entity.class))
          .toArray(Class<?>[]::new);

  private Model() {}

  @MappedSuperclass
  public static class Named {
    @Id long id;
    String name = "new";

    public String getName() {
      return name;
    }

    public void setName(String name) {
      this.name = name;
    }
  }

  @Entity(name = "Brand")
  @BatchSize(size = 8)
  public static class Brand extends Named {
    @OneToMany(mappedBy = "brand")
    @BatchSize(size = 8)
    List<Product> products = new ArrayList<>();

    public List<Product> getProducts() {
      return products;
    }
  }

  @Entity(name = "Product")
  @Inheritance(strategy = InheritanceType.JOINED)
  public static class Product extends Named {
    @ManyToOne(fetch = FetchType.LAZY)
    Brand brand;

    @ManyToOne(fetch = FetchType.LAZY)
    Shelf shelf;

    @Embedded Origin origin;
    @ManyToMany Set<Label> labels = new HashSet<>();
    @ElementCollection Set<String> colours = new HashSet<>();

    @OneToMany(cascade = CascadeType.ALL)
    @JoinColumn(name = "product_id")
    List<Photo> photos = new ArrayList<>();

    @OneToMany(mappedBy = "product")
    @SQLRestriction("name = 'approved'")
    List<Review> reviews = new ArrayList<>();

    public Brand getBrand() {
      return brand;
    }
  }

  @Entity(name = "Book")
  public static class Book extends Product {
    int pages;
  }

  @Embeddable
  public static class Origin {
    @ManyToOne(fetch = FetchType.LAZY)
    Country country;
  }

  @Entity(name = "Country")
  @Table(name = "`Far Lands`", schema = "atlas")
  public static class Country extends Named {
    @OneToMany(mappedBy = "origin.country")
    List<Product> products = new ArrayList<>();

    @OneToOne(mappedBy = "country")
    Flag flag;
  }

  @Entity(name = "Flag")
  public static class Flag extends Named {
    @OneToOne(fetch = FetchType.LAZY)
    Country country;
  }

  @Entity(name = "Label")
  public static class Label extends Named {
    @ManyToMany(mappedBy = "labels")
    Set<Product> products = new HashSet<>();
  }

  @Entity(name = "Photo")
  public static class Photo extends Named {}

  @Entity(name = "Review")
  public static class Review extends Named {
    @ManyToOne(fetch = FetchType.LAZY)
    Product product;
  }

  @Entity(name = "Sale")
  public static class Sale {
    @Id
    @GeneratedValue(strategy = GenerationType.IDENTITY)
    Long id;

    @ManyToOne(fetch = FetchType.LAZY)
    Product product;
  }

  @Entity(name = "Shelf")
  public static class Shelf extends Named implements CacheKeyed {
    @OneToMany(mappedBy = "shelf")
    List<Product> products = new ArrayList<>();

    @Override
    public Object cacheId() {
      return "s" + id;
    }

    @Override
    public Object cacheVersion() {
      return 1;
    }
  }

  @Entity(name = "Depot")
  public static class Depot extends Named {
    @OneToMany(mappedBy = "id.depot")
    List<Bin> bins = new ArrayList<>();

    @OneToMany(mappedBy = "depot")
    List<Dock> docks = new ArrayList<>();
  }

  @Embeddable
  public record BinId(@ManyToOne(fetch = FetchType.LAZY) Depot depot, int place)
      implements Serializable {}

  @Entity(name = "Bin")
  public static class Bin {
    @EmbeddedId BinId id;
    String name = "new";
  }

  public record DockId(long depot, int place) implements Serializable {}

  @Entity(name = "Dock")
  @IdClass(DockId.class)
  public static class Dock {
    @Id
    @ManyToOne(fetch = FetchType.LAZY)
    Depot depot;

    @Id int place;
    String name = "new";
  }

  @Embeddable
  public record RateId(String currency, int grade) implements Serializable {}

  @Entity(name = "Rate")
  public static class Rate {
    @EmbeddedId RateId id;
    String name = "new";
  }

  static <T extends Named> T with(long id, T entity) {
    entity.id = id;
    return entity;
  }
}
